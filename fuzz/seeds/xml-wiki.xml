<mediawiki xml:lang="de"><siteinfo><base>https://example.org/wiki/A</base><namespace key="6">Datei</namespace></siteinfo>
<page><title>Bog</title><ns>0</ns><revision><timestamp>2026</timestamp><model>wikitext</model><text>It is ''wet''.</text></revision></page>
<page><title>Mire</title><ns>100</ns><redirect title="Bog"/><revision><text>#REDIRECT [[Bog]]</text></revision></page>
</mediawiki>
