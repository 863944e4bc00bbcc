"""Self-check pages: lecture notes or a quiz as one offline file that teaches, asks, checks and explains."""
