// Plays the host's and the model's side of one scene. The barrier is here: the call is sent only to a session that has
// shown that it calls back, and every call is denied.
import { randomUUID } from 'node:crypto';
import { ClaudeFailed } from '../../../core/rehearsal/claude-failed';
import { needsAnotherTry } from '../../../core/rehearsal/denials';
import { AFTER_DENIAL, callbackOf, CALLBACKS, textsIn, type Recording } from '../../../core/rehearsal/recording';
import type { Scene } from '../../../core/rehearsal/scene';
import { objectsIn, valueAt, type JsonObject } from '../../../core/spec/shape';
import { statsOf } from '../../files/entries';
import type { Channel } from './channel';
import { answering, isAgentHook, type ModelTurn } from './scripted-model';

/** A request that changes nothing. Once it is answered, each side has read all that the other sent before. */
const PING = { subtype: 'mcp_status' };
const NO_CALLBACK = 'so it could not be kept from performing a tool call, and none was sent.';

export class Director {
  readonly recording: Recording;
  /** All is known, and Claude Code has been asked to leave. */
  finished = false;

  /** Goes into the system prompt, which no hook sees. A Claude Code that a hook starts has no barrier, and lacks it. */
  private readonly token = `Rehearsal ${randomUUID()}`;
  private readonly prompts: string[];
  private callsBack = false;
  private denials = 0;
  private sentBack = false;

  constructor(
    private readonly channel: Channel,
    private readonly scene: Scene,
    private readonly answerTo: (question: string) => string,
  ) {
    this.prompts = [...scene.prompts];
    const mark = `Held back by Hookwright ${randomUUID()}`;
    this.recording = { mark, failureBlocks: scene.failureBlocks, messages: [], turns: [] };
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
    await this.markAsRead();
    this.nextPrompt();
  }

  hear(message: JsonObject): void {
    if (message.type === 'control_request') this.answer(message);
    if (this.finished) return;
    this.recording.messages.push(message);
    if (message.type === 'result') this.nextPrompt();
  }

  /** The model's next step, or undefined once it has no more to say. */
  async stepFor(request: JsonObject): Promise<ModelTurn | undefined> {
    // This also keeps a prompt hook's answer behind the denial.
    await this.channel.request(PING);
    const { scene, recording } = this;
    const conversation = objectsIn(request.messages);
    if (isAgentHook(request) || !textsIn(request.system).some(text => text.includes(this.token))) {
      const question = conversation.flatMap(({ content }) => textsIn(content)).join('\n');
      return answering(request, this.answerTo(question));
    }
    if (this.finished) return undefined;
    if (this.prompts.length > 0) return { text: scene.reply };

    const turn = recording.turns.push(conversation);
    if (scene.call && (turn === 1 || needsAnotherTry(recording))) {
      if (this.callsBack) return scene.call;
      throw new ClaudeFailed(`Claude Code does not call Hookwright back, ${NO_CALLBACK}`);
    }
    if (turn < scene.turns) return { text: scene.reply };
    this.finish();
    return undefined;
  }

  private answer(message: JsonObject): void {
    const { channel } = this;
    const { mark } = this.recording;
    switch (callbackOf(message)) {
      case CALLBACKS.barrier: {
        const denial = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: mark };
        channel.answer(message, { hookSpecificOutput: denial });
        return void channel.request(PING, `${AFTER_DENIAL} ${++this.denials}`);
      }
      case CALLBACKS.proof:
        this.callsBack = true;
        return channel.answer(message, {});
      case CALLBACKS.sendBack:
        channel.answer(message, this.sentBack ? {} : { decision: 'block', reason: mark });
        this.sentBack = true;
        return;
      default:
        return channel.answer(message, { behavior: 'deny', message: mark });
    }
  }

  private async markAsRead(): Promise<void> {
    const path = this.scene.call?.changes;
    const file = path === undefined ? undefined : statsOf(path);
    if (file?.isFile())
      await this.channel.request({ subtype: 'seed_read_state', path, mtime: Math.ceil(file.mtimeMs) });
  }

  private nextPrompt(): void {
    const prompt = this.prompts.shift();
    if (prompt === undefined) this.finish();
    else this.channel.prompt(prompt);
  }

  /** Ending the session in the middle of a turn spares the person's Stop hooks. */
  private finish(): void {
    this.finished = true;
    void this.channel.request({ subtype: 'end_session' });
    this.channel.leave();
  }
}
