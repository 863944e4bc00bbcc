from bayesquiz.cli import main

main(prog_name="bayesquiz")
