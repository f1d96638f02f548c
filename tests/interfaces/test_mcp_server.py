import asyncio
import re
from pathlib import Path

import pytest

mcp = pytest.importorskip("mcp", reason="the mcp extra is not installed")
EXAMPLES = Path(__file__).parents[2] / "examples"


def test_an_agent_uses_every_tool_over_stdio(command):
    async def converse():
        program, *arguments = [*command, "mcp", str(EXAMPLES)]
        async with mcp.Client(mcp.StdioServerParameters(command=program, args=arguments)) as client:

            async def call(name, **fields):
                result = await client.call_tool(name, fields)
                return result.content[0].text if result.is_error else result.structured_content

            assert re.search(r"holds \d+ documents", client.instructions)
            tools = (await client.list_tools()).tools
            assert [tool.name for tool in tools] == ["ask", "summarize", "headline", "context"]

            answer = await call("ask", question="How long does the guarantee last?", sentences=1)
            (quote,) = answer["quotes"]
            assert "two years" in quote["text"]
            assert "text" not in answer["sources"][0]
            place = {name: quote[name] for name in ("document", "start", "end")}
            assert "Keep your receipt" in (await call("context", **place))["text"]

            given = [{"id": "a", "text": "The dam held."}, str(EXAMPLES / "glossary.md")]
            summary = await call("summarize", documents=given, method="lead")
            assert [quote["text"] for quote in summary["quotes"]] == ["The dam held.", given[1]]

            sent = await call("context", document="a", start=0, end=3)
            assert sent["text"] == "The dam held."

            headline = await call("headline", text="Can I freeze rice?")
            assert headline["quotes"][0]["text"] == "Can I freeze rice?"

            assert "unknown method" in await call("ask", question="Why?", method="magic")
            assert "question" in await call("ask", question=" ")
            assert (await call("ask", question="What is mulch?", within="*.md"))["quotes"]
            assert "no document" in await call("context", document=__file__, start=0, end=1)

    asyncio.run(converse())
