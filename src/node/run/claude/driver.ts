// Plays the host's and the model's side of one scene. The call is sent only to a session that has shown that it calls
// back, and that nothing in it can get round the barrier.
import { randomUUID } from 'node:crypto';
import { dirname } from 'node:path';
import { decidesToolCalls } from '../../../core/configuration/mod';
import { whySessionCouldLeak } from '../../../core/running/confirm/addresses';
import {
  COULD_SAVE_RULES,
  couldSaveRules,
  modsThatCanLoad,
  whyNotHeldBack,
  type CallNotes,
} from '../../../core/running/confirm/barrier';
import { ClaudeFailed } from '../../../core/running/confirm/claude-failed';
import { needsAnotherTry } from '../../../core/running/confirm/denials';
import {
  AFTER_DENIAL,
  beginsOwnTurn,
  callbackOf,
  CALLBACKS,
  isPermissionPrompt,
  isWithdrawn,
  pastHooks,
  textsIn,
  type Recording,
} from '../../../core/running/confirm/recording';
import type { Scene } from '../../../core/running/confirm/scene';
import { objectsIn, valueAt, type JsonObject } from '../../../core/spec/shape';
import { statsOf } from '../../files/paths';
import type { Channel } from './channel';
import { permissionHooksDone } from './permission-hooks';
import { AGENT_HOOK_TOOL, answering, isAgentHook, type ModelTurn } from './scripted-model';
import { factsOf, type Inspected } from './stand-in';

/** A request that changes nothing. Once it is answered, each side has read all that the other sent before. */
const PING = { subtype: 'mcp_status' };
const NO_CALLBACK = 'so it could not be kept from performing a tool call, and none was sent.';
const NO_STAND_IN =
  "needs Hookwright's stand-in for the tool, which does not load with hooks or mods switched off, or in an older Claude Code.";

export interface Script extends Inspected {
  scene: Scene;
  /** The reason that Hookwright gives in its own answers. */
  mark: string;
  /** The files that the session reads have a hook on `PermissionRequest`. */
  hasPermissionHooks: boolean;
  answerTo: (question: string) => string;
}

/** Throws `ClaudeFailed` unless the reply to `initialize` acknowledges the callbacks and the scripted model. */
export function requireAcknowledged(reply: JsonObject): void {
  if (valueAt(reply, 'response.hooks_applied') !== true)
    throw new ClaudeFailed(`Claude Code did not accept Hookwright's callback, ${NO_CALLBACK}`);
  const account = (name: string) => valueAt(reply, `response.account.${name}`);
  if (account('apiProvider') !== 'firstParty' || account('apiKeySource') !== 'ANTHROPIC_API_KEY')
    throw new ClaudeFailed('Claude Code insists on its own provider or sign-in, so no prompt was sent.');
}

export class Driver {
  readonly recording: Recording;
  /** All is known, and Claude Code has been asked to leave. */
  finished = false;
  /** Claude Code has exited. */
  ended = false;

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

  async begin(): Promise<void> {
    const calling = (id: string) => [{ hookCallbackIds: [id] }];
    const hooks = {
      PreToolUse: calling(CALLBACKS.barrier),
      UserPromptSubmit: calling(CALLBACKS.proof),
      ...(this.scene.call && { PermissionRequest: calling(CALLBACKS.asking), ConfigChange: calling(CALLBACKS.freeze) }),
      ...(this.scene.skipsFirstPass && { Stop: calling(CALLBACKS.sendBack) }),
    };
    const reply = await this.channel.request({ subtype: 'initialize', hooks, appendSystemPrompt: this.token });
    requireAcknowledged(reply);
    await this.markAsRead();
    const leak = whySessionCouldLeak(await this.settings());
    if (leak) return this.refuse(leak);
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
    if (scene.call && (turn === 1 || (!recording.call && needsAnotherTry(recording)))) {
      if (!this.callsBack) throw new ClaudeFailed(`Claude Code does not call Hookwright back, ${NO_CALLBACK}`);
      if (!facts) throw new ClaudeFailed(`Claude Code does not say which plugins it has loaded, ${NO_CALLBACK}`);
      const why = whyNotHeldBack(facts);
      if (why) return void this.refuse(why);
      // The callback's denial keeps the call from a prompt, unless a mod lifts it.
      const mustDeny = couldSaveRules(facts, this.script.hasPermissionHooks);
      if (mustDeny && (scene.event !== 'PreToolUse' || recording.mods.some(decidesToolCalls)))
        return void this.refuse(COULD_SAVE_RULES);
      recording.callSentAt ??= recording.messages.length;
      if (facts.proven && !mustDeny) recording.call ??= {};
      else if (scene.event !== 'PreToolUse') return void this.refuse(`${scene.event} ${NO_STAND_IN}`);
      // Each further try needs an id of its own.
      return turn === 1 ? scene.call : { ...scene.call, id: undefined };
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
        if (this.isHarmless(message, isSample) || this.isHeld(message)) return channel.answer(message, {});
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
      case CALLBACKS.asking:
        return channel.answer(message, {});
      // Settings that change meanwhile could unload the stand-in, or load a mod above it.
      case CALLBACKS.freeze:
        return channel.answer(message, { decision: 'block', reason: mark });
      default:
        return void this.answerPrompt(message);
    }
  }

  /** The stand-in was proved, and has this very call in hand: it has not been unloaded since. */
  private isHeld(message: JsonObject): boolean {
    const id = valueAt(message, 'request.input.tool_use_id') ?? valueAt(message, 'request.tool_use_id');
    return !!this.recording.call && id === this.scene.call?.id && this.callNotes()?.held === true;
  }

  private callNotes(): CallNotes | undefined {
    return this.scene.call && this.script.standIn?.report().calls?.[this.scene.call.id];
  }

  /** Plays the person, who says yes only where the sample is about what follows the call. */
  private async answerPrompt(message: JsonObject): Promise<void> {
    const { messages, mark } = this.recording;
    if (isPermissionPrompt(message) && this.isHeld(message)) {
      await permissionHooksDone(this.script.standIn, () => this.ended || this.finished);
      await this.channel.request(PING);
    }
    if (isWithdrawn(message, messages)) return;
    const yes = { behavior: 'allow', updatedInput: valueAt(message, 'request.input') };
    const no = { behavior: 'deny', message: pastHooks(mark) };
    this.channel.answer(message, this.scene.call?.answer && this.isHeld(message) ? yes : no);
  }

  /** Older versions ask about an agent hook's answer. Under managed settings, all ask about the stand-in's own call. */
  private isHarmless(message: JsonObject, isSample: boolean): boolean {
    const asked = (name: string) => valueAt(message, `request.input.${name}`);
    if (asked('tool_name') === AGENT_HOOK_TOOL) return asked('agent_id') !== undefined;
    return (
      !isSample && asked('tool_name') === 'Read' && asked('tool_input.file_path') === this.script.standIn?.proofFile
    );
  }

  /** A file counts as read only in a working folder. That is then taken back, or acceptEdits would approve the call. */
  private async markAsRead(): Promise<void> {
    const path = this.scene.call?.changes;
    const file = path === undefined ? undefined : statsOf(path);
    if (path === undefined || !file?.isFile()) return;
    const workIn = (additionalDirectories: string[]) =>
      this.channel.request({ subtype: 'apply_flag_settings', settings: { permissions: { additionalDirectories } } });
    await workIn([dirname(path)]);
    await this.channel.request({ subtype: 'seed_read_state', path, mtime: Math.ceil(file.mtimeMs) });
    await workIn([]);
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
    this.recording.call &&= this.callNotes() ?? {};
    void this.channel.request({ subtype: 'end_session' });
    this.channel.leave();
  }
}
