// Scripts whole conversations for the model on loopback that Confirm uses.
import { answering, isAgentHook, serveModel } from './confirm-source.mjs';

/** The prompt to give the Agent tool, by which a subagent's requests are told from the main conversation's. */
export const SUBAGENT_TASK = 'Scripted subagent task';

/**
 * Request bodies are kept in `turns` (main conversation), `subagentTurns` and `asides` (prompt and agent hooks).
 * `intercept(body)` may answer a request outside the script, with `{ status, json }`.
 */
export async function scriptedModel({ steps = [], subagentSteps = [], verdict = '{"ok":true}', intercept }) {
  const requests = { turns: [], subagentTurns: [], asides: [] };

  function nextStep(body) {
    if (isAgentHook(body) || !(body.tools?.length > 5)) {
      requests.asides.push(body);
      return answering(body, verdict);
    }
    const isSubagent = JSON.stringify(body.messages[0]).includes(SUBAGENT_TASK);
    const [script, seen] = isSubagent ? [subagentSteps, requests.subagentTurns] : [steps, requests.turns];
    return script[seen.push(body) - 1] ?? { text: 'done' };
  }

  return { requests, ...(await serveModel(nextStep, intercept)) };
}
