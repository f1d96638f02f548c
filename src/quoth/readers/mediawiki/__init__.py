"""MediaWiki: XML dumps, and replies of the Action API."""
