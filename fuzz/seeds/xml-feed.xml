<rss version="2.0"><channel><title>River</title>
<item><title>Locks &amp; weirs</title><link>https://example.org/1</link><category>river</category><author>Zoë</author>
<pubDate>Fri, 01 May 2026 12:00:00 +0200</pubDate><description>&lt;p&gt;The lock by the café opens today.&lt;/p&gt;</description></item>
</channel></rss>
