<?xml version="1.0" encoding="utf-8"?>
<posts>
<row Id="1" PostTypeId="1" AcceptedAnswerId="2" AnswerCount="1" Title="Stuck lid?" Tags="|jars|" Score="1" Body="&lt;p&gt;It will not turn, even in a café.&lt;/p&gt;" OwnerUserId="5"/>
<row Id="2" PostTypeId="2" ParentId="1" Score="4" CreationDate="2026-05-01T10:00:00" OwnerDisplayName="Bo" Body="&lt;blockquote&gt;It will not turn&lt;/blockquote&gt;Warm it."/>
</posts>
