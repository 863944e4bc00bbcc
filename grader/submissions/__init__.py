"""What students sent, up to the answers that count. Nothing here knows a key. Start at `collect.py`.

`unpacking` gives each `File`; `readers` find each `Candidate` in it; `attribution` makes that `Attributed` to a
student; `misfits`, `set_aside` and `which_counts` end it in a `Receipt`, and perhaps a `Submission` or a `Problem`.
Where scores matter, they ask a `Judge`.
"""
