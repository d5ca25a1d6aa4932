// One session of real Claude Code that is led step by step. Between steps it is idle, or waits for the model's answer.
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { whySessionCouldLeak } from '../../../core/running/confirm/addresses';
import { whyNotHeldBack } from '../../../core/running/confirm/barrier';
import { ClaudeFailed, lastWords } from '../../../core/running/confirm/claude-failed';
import { callbackOf, isPermissionPrompt, isWithdrawn, textsIn } from '../../../core/running/confirm/recording';
import { objectsIn, valueAt, type JsonObject } from '../../../core/spec/shape';
import { statsOf } from '../../files/paths';
import { capture } from '../limits';
import { killTree, startProcess } from '../spawn';
import { Channel } from './channel';
import { requireAcknowledged } from './driver';
import { permissionHooksDone } from './permission-hooks';
import { answering, isAgentHook, serveModel, type ModelTurn, type ScriptedModel } from './scripted-model';
import { NO_REPLY, PATIENCE_SECONDS, type Staging } from './session';
import { factsOf, type StandIn } from './stand-in';

/** Claude Code was not given the step, for this reason. */
export class StepRefused extends Error {}

export interface Setup extends Omit<Staging, 'scene' | 'hasPermissionHooks'> {
  standIn: StandIn;
  /** The events at which Claude Code calls back with the payload. */
  watched: string[];
}

const POLL_MS = 20;

export class Conversation {
  /** All that Claude Code has printed. */
  readonly messages: JsonObject[] = [];
  /** The model's last request. */
  heard: JsonObject[] = [];

  /** Goes into the system prompt. A Claude Code that a hook starts lacks it. */
  private readonly token = `Confirm ${randomUUID()}`;
  private model?: ScriptedModel;
  private child?: ChildProcessWithoutNullStreams;
  private channel!: Channel;
  private reply?: (turn: ModelTurn) => void;
  private isIdle = true;
  private failure?: Error;
  private heardAt = Date.now();

  constructor(private readonly setup: Setup) {}

  get isMidTurn(): boolean {
    return !this.isIdle;
  }

  async open(): Promise<void> {
    this.model = await serveModel(request => this.turnFor(request));
    const { env, ...launch } = this.setup.start(this.model.port);
    const child = (this.child = startProcess(launch, this.setup.cwd, env));
    const stderr = capture(child.stderr);
    const fail = (why: string) => (this.failure ??= new ClaudeFailed(why));
    child.on('error', ({ message }) => fail(message));
    child.on('exit', () => fail(`Claude Code ended early. ${lastWords(stderr.text())}`.trim()));
    this.channel = new Channel(child);
    this.listen().catch((error: unknown) => fail(String(error)));

    const events = [...this.setup.watched, 'ConfigChange'];
    const hooks = Object.fromEntries(events.map(event => [event, [{ hookCallbackIds: [event] }]]));
    requireAcknowledged(await this.ask({ subtype: 'initialize', hooks, appendSystemPrompt: this.token }));
    const leak = whySessionCouldLeak((await this.ask({ subtype: 'get_settings' })).response);
    if (leak) throw new StepRefused(leak);
  }

  /** In the middle of a turn, a person must interrupt Claude first. */
  async prompt(text: string): Promise<void> {
    if (!this.isIdle) {
      await this.ask({ subtype: 'interrupt' });
      await this.until(() => this.isIdle);
    }
    this.reply = undefined;
    this.isIdle = false;
    this.channel.prompt(text);
    await this.settle();
  }

  /** Plays the model's next turn. `meanwhile` is called often while that takes its course. */
  async say(turn: ModelTurn, meanwhile?: () => void): Promise<void> {
    if ('tool' in turn) await this.requireBarrier();
    const { reply } = this;
    this.reply = undefined;
    reply?.(turn);
    await this.settle(meanwhile);
  }

  /** A tool may insist that Claude has read the file that it changes. */
  async markAsRead(path: string): Promise<void> {
    const file = statsOf(path);
    if (file?.isFile()) await this.ask({ subtype: 'seed_read_state', path, mtime: Math.ceil(file.mtimeMs) });
  }

  async close(): Promise<void> {
    const { child } = this;
    if (child?.pid && child.exitCode === null && child.signalCode === null) {
      killTree(child.pid);
      await once(child, 'exit');
    }
    for (const stream of [child?.stdin, child?.stdout, child?.stderr]) stream?.destroy();
    this.model?.close();
  }

  private async requireBarrier(): Promise<void> {
    const { response } = await this.ask({ subtype: 'get_settings' });
    const facts = factsOf(this.setup, { messages: this.messages, mark: this.setup.mark }, response);
    const why = facts?.proven ? whyNotHeldBack(facts) : "Hookwright's stand-in for the tools did not load.";
    if (why) throw new StepRefused(why);
  }

  private async settle(meanwhile?: () => void): Promise<void> {
    await this.until(() => {
      meanwhile?.();
      return this.isIdle || !!this.reply;
    });
    // Once this is answered, all that Claude Code printed before has been read.
    await this.ask({ subtype: 'mcp_status' });
  }

  private async ask(request: JsonObject): Promise<JsonObject> {
    let reply: JsonObject | undefined;
    void this.channel.request(request).then(given => (reply = given));
    await this.until(() => !!reply);
    return reply ?? {};
  }

  private async until(isDone: () => boolean): Promise<void> {
    this.heardAt = Date.now();
    const count = (subtype: string) => this.messages.filter(message => message.subtype === subtype).length;
    while (!isDone()) {
      if (this.setup.signal?.aborted) throw new ClaudeFailed('Cancelled.');
      if (this.failure) throw this.failure;
      const seconds = PATIENCE_SECONDS + (count('hook_started') > count('hook_response') ? this.setup.hookSeconds : 0);
      if (Date.now() - this.heardAt > seconds * 1000)
        throw new ClaudeFailed(`Claude Code gave no answer in ${seconds} seconds, and was ended.`);
      await sleep(POLL_MS);
    }
  }

  private turnFor(request: JsonObject): ModelTurn | Promise<ModelTurn> {
    const conversation = objectsIn(request.messages);
    if (isAgentHook(request) || !textsIn(request.system).some(text => text.includes(this.token)))
      return answering(
        request,
        this.setup.answerTo(conversation.flatMap(({ content }) => textsIn(content)).join('\n')),
      );
    // A turn that a hook began by itself is no step's.
    if (this.isIdle) return NO_REPLY;
    this.heard = conversation;
    return new Promise(resolve => (this.reply = resolve));
  }

  private async listen(): Promise<void> {
    for await (const message of this.channel.messages()) {
      this.heardAt = Date.now();
      this.messages.push(message);
      if (message.type === 'result') this.isIdle = true;
      if (message.type === 'control_request') void this.answer(message);
    }
  }

  /** Plays the person, who says yes, and denies every call that the stand-in does not have in hand. */
  private async answer(message: JsonObject): Promise<void> {
    const { standIn, mark } = this.setup;
    const id = String(valueAt(message, 'request.input.tool_use_id') ?? valueAt(message, 'request.tool_use_id'));
    const isHeld = () => standIn.report().calls?.[id]?.held === true;
    if (isPermissionPrompt(message)) {
      await permissionHooksDone(standIn, () => !!this.failure);
      if (isWithdrawn(message, this.messages)) return;
      const yes = { behavior: 'allow', updatedInput: valueAt(message, 'request.input') };
      return this.channel.answer(message, isHeld() ? yes : { behavior: 'deny', message: mark });
    }
    const event = callbackOf(message);
    const isProof = valueAt(message, 'request.input.tool_input.file_path') === standIn.proofFile;
    const denial = { hookEventName: event, permissionDecision: 'deny', permissionDecisionReason: mark };
    if (event === 'PreToolUse' && !isProof && !isHeld()) this.channel.answer(message, { hookSpecificOutput: denial });
    // Settings that change meanwhile could unload the stand-in.
    else this.channel.answer(message, event === 'ConfigChange' ? { decision: 'block', reason: mark } : {});
  }
}
