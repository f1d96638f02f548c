"""The embedded index: documents go in, and sections or threads come out.

One tantivy index holds everything, so one commit changes all of it or nothing.
"""
