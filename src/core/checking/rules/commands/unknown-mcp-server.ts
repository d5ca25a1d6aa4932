import { parseJson } from '../../../configuration/parse-json';
import { child, liveEntries } from '../../../configuration/tree';
import { pathFrom } from '../../../paths';
import { nearestName, quote } from '../../../wording';
import { eachHook, setting, type Rule } from '../rule';

export const unknownMcpServer: Rule = {
  id: 'unknown-mcp-server',
  severity: 'warning',
  description:
    "An `mcp_tool` hook whose `server` is a near miss of one in the project's `.mcp.json`. The call fails, since no such server is connected. Other names are left alone, as a server may be set up elsewhere. The fix corrects the name.",
  fixes: 'unsafe',
  check: eachHook(({ node, hook: { handler } }, { file, project, facts }) => {
    const span = child(node, 'server');
    if (handler?.type !== 'mcp_tool' || !span || file.source.plugin) return [];
    const { root } = parseJson(facts.read(pathFrom(project, '.mcp.json')) ?? '');
    const servers = liveEntries(child(root, 'mcpServers')).map(({ key }) => key);
    const meant = !servers.includes(handler.server) && nearestName(handler.server, servers);
    if (!meant) return [];
    return {
      span,
      message: `.mcp.json has no server ${quote(handler.server)}, so this call fails unless one is set up elsewhere. Did you mean ${quote(meant)}?`,
      fix: setting(span, meant, { title: `Change to ${quote(meant)}`, safe: false }),
    };
  }),
};
