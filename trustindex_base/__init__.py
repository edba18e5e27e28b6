"""What `from trustindex import record` needs: the standard library, and no other package of this project.

It runs inside other people's programs, where `evaluations` or `ledger` may be a package of their own.
"""
