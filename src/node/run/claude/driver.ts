// Plays the host's and the model's side of one scene. The call is sent only to a session that has shown that it calls
// back, and that nothing in it can get round the barrier.
import { randomUUID } from 'node:crypto';
import { whySessionCouldLeak } from '../../../core/running/confirm/addresses';
import { modsThatCanLoad, whyNotHeldBack } from '../../../core/running/confirm/barrier';
import { ClaudeFailed } from '../../../core/running/confirm/claude-failed';
import { needsAnotherTry } from '../../../core/running/confirm/denials';
import {
  AFTER_DENIAL,
  beginsOwnTurn,
  callbackOf,
  CALLBACKS,
  pastHooks,
  textsIn,
  type Recording,
} from '../../../core/running/confirm/recording';
import type { Scene } from '../../../core/running/confirm/scene';
import { objectsIn, valueAt, type JsonObject } from '../../../core/spec/shape';
import { statsOf } from '../../files/paths';
import type { Channel } from './channel';
import { AGENT_HOOK_TOOL, answering, isAgentHook, type ModelTurn } from './scripted-model';
import { factsOf, type Inspected } from './stand-in';

/** A request that changes nothing. Once it is answered, each side has read all that the other sent before. */
const PING = { subtype: 'mcp_status' };
const NO_CALLBACK = 'so it could not be kept from performing a tool call, and none was sent.';

export interface Script extends Inspected {
  scene: Scene;
  /** The reason that Hookwright gives in its own answers. */
  mark: string;
  answerTo: (question: string) => string;
}

export class Driver {
  readonly recording: Recording;
  /** All is known, and Claude Code has been asked to leave. */
  finished = false;

  /** Goes into the system prompt, which no hook sees. A Claude Code that a hook starts has no barrier, and lacks it. */
  private readonly token = `Confirm ${randomUUID()}`;
  private readonly prompts: string[];
  private readonly scene: Scene;
  private callsBack = false;
  private denials = 0;
  private sentBack = false;

  constructor(
    private readonly channel: Channel,
    private readonly script: Script,
  ) {
    const { scene, mark } = script;
    this.scene = scene;
    this.prompts = [...scene.prompts];
    this.recording = { mark, failureBlocks: scene.failureBlocks, messages: [], turns: [], turnsAt: [], mods: [] };
  }

  /** Throws `ClaudeFailed`, before any prompt, unless the callbacks and the scripted model are acknowledged. */
  async begin(): Promise<void> {
    const calling = (id: string) => [{ hookCallbackIds: [id] }];
    const hooks = {
      PreToolUse: calling(CALLBACKS.barrier),
      UserPromptSubmit: calling(CALLBACKS.proof),
      ...(this.scene.skipsFirstPass && { Stop: calling(CALLBACKS.sendBack) }),
    };
    const reply = await this.channel.request({ subtype: 'initialize', hooks, appendSystemPrompt: this.token });
    if (valueAt(reply, 'response.hooks_applied') !== true)
      throw new ClaudeFailed(`Claude Code did not accept Hookwright's callback, ${NO_CALLBACK}`);
    const account = (name: string) => valueAt(reply, `response.account.${name}`);
    if (account('apiProvider') !== 'firstParty' || account('apiKeySource') !== 'ANTHROPIC_API_KEY')
      throw new ClaudeFailed('Claude Code insists on its own provider or sign-in, so no prompt was sent.');
    const leak = whySessionCouldLeak(await this.settings());
    if (leak) return this.refuse(leak);
    await this.markAsRead();
    for (const text of this.scene.history ?? []) this.channel.recall(text);
    this.nextPrompt();
  }

  hear(message: JsonObject): void {
    if (message.type === 'control_request') this.answer(message);
    if (this.finished) return;
    this.recording.messages.push(message);
    // Such a turn would end in the person's Stop hooks, and leaves nothing to be told.
    if (beginsOwnTurn(message)) this.finish();
    else if (message.type === 'result') this.nextPrompt();
  }

  /** The model's next step, or undefined once it has no more to say. */
  async stepFor(request: JsonObject): Promise<ModelTurn | undefined> {
    // As a ping does, this also keeps a prompt hook's answer behind the denial.
    const settings = await this.settings();
    const { scene, recording } = this;
    const conversation = objectsIn(request.messages);
    if (isAgentHook(request) || !textsIn(request.system).some(text => text.includes(this.token))) {
      const question = conversation.flatMap(({ content }) => textsIn(content)).join('\n');
      return answering(request, this.script.answerTo(question));
    }
    if (this.finished) return undefined;
    if (this.prompts.length > 0) return { text: scene.reply };

    const turn = recording.turns.push(conversation);
    recording.turnsAt.push(recording.messages.length);
    const facts = factsOf(this.script, recording, settings);
    if (facts) recording.mods = modsThatCanLoad(facts);
    if (scene.call && (turn === 1 || needsAnotherTry(recording))) {
      if (!this.callsBack) throw new ClaudeFailed(`Claude Code does not call Hookwright back, ${NO_CALLBACK}`);
      if (!facts) throw new ClaudeFailed(`Claude Code does not say which plugins it has loaded, ${NO_CALLBACK}`);
      const why = whyNotHeldBack(facts);
      if (why) return void this.refuse(why);
      recording.callSentAt ??= recording.messages.length;
      return scene.call;
    }
    if (turn < scene.turns) return { text: scene.reply };
    this.finish();
    return undefined;
  }

  private async settings(): Promise<unknown> {
    return (await this.channel.request({ subtype: 'get_settings' })).response;
  }

  private answer(message: JsonObject): void {
    const { channel } = this;
    const { mark } = this.recording;
    switch (callbackOf(message)) {
      case CALLBACKS.barrier: {
        const isSample = this.recording.callSentAt !== undefined;
        if (this.isHarmless(message, isSample)) return channel.answer(message, {});
        const denial = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: mark };
        channel.answer(message, { hookSpecificOutput: denial });
        if (isSample) void channel.request(PING, `${AFTER_DENIAL} ${++this.denials}`);
        return;
      }
      case CALLBACKS.proof:
        this.callsBack = true;
        return channel.answer(message, {});
      case CALLBACKS.sendBack:
        channel.answer(message, this.sentBack ? {} : { decision: 'block', reason: mark });
        this.sentBack = true;
        return;
      default:
        return channel.answer(message, { behavior: 'deny', message: pastHooks(mark) });
    }
  }

  /** Older versions ask about an agent hook's answer. Under managed settings, all ask about the stand-in's own call. */
  private isHarmless(message: JsonObject, isSample: boolean): boolean {
    const asked = (name: string) => valueAt(message, `request.input.${name}`);
    if (asked('tool_name') === AGENT_HOOK_TOOL) return asked('agent_id') !== undefined;
    return (
      !isSample && asked('tool_name') === 'Read' && asked('tool_input.file_path') === this.script.standIn?.proofFile
    );
  }

  private async markAsRead(): Promise<void> {
    const path = this.scene.call?.changes;
    const file = path === undefined ? undefined : statsOf(path);
    if (file?.isFile())
      await this.channel.request({ subtype: 'seed_read_state', path, mtime: Math.ceil(file.mtimeMs) });
  }

  private refuse(why: string): void {
    this.recording.refusal = why;
    this.finish();
  }

  private nextPrompt(): void {
    if (this.finished) return;
    const prompt = this.prompts.shift();
    if (prompt === undefined) this.finish();
    else this.channel.prompt(prompt);
  }

  /** Ending the session in the middle of a turn spares the person's Stop hooks. */
  private finish(): void {
    this.finished = true;
    this.recording.endedBy = this.script.standIn?.report().endedBy;
    void this.channel.request({ subtype: 'end_session' });
    this.channel.leave();
  }
}
