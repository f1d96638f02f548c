"""The embedded index: documents go in, and sections or threads come out.

One tantivy index holds everything, so one commit changes all of it or nothing.
"""

# The one folder in a library is named so, with the format's version after it. Being in a name, the
# version cannot be left half written by a kill.
INDEX_PREFIX = "quoth-index-"
