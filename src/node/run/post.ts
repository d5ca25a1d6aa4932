import http from 'node:http';
import https from 'node:https';
import type { HttpRequest } from '../../core/configuration/commands/http-request';
import { notStarted, type Execution } from '../../core/running/dry-run/execution';
import { capture, enforce, type Limits } from './limits';

/** Follows no redirect, as Claude Code follows none. */
export function post({ url, headers }: HttpRequest, body: string, limits: Limits): Promise<Execution> {
  const started = performance.now();
  const failure = ({ code, message }: NodeJS.ErrnoException) => notStarted(`The request failed: ${message || code}.`);
  return new Promise<Execution>(resolve => {
    const client = new URL(url).protocol === 'https:' ? https : http;
    const request = client.request(url, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', ...headers },
    });
    const finish = (result: Partial<Execution>) => {
      release();
      resolve({
        ending: 'finished',
        stdout: '',
        stderr: '',
        ...result,
        durationMs: Math.round(performance.now() - started),
      });
      request.destroy();
    };
    const release = enforce(limits, ending => finish({ ending }));
    request.on('error', error => finish(failure(error)));
    request.on('response', response => {
      const reply = capture(response);
      const done = () =>
        finish({ status: response.statusCode, stdout: reply.text(), cut: reply.cut ? ['stdout'] : [] });
      response.on('error', error => finish(failure(error)));
      response.on('data', () => reply.cut && done()).on('end', done);
    });
    request.end(body);
  }).catch((error: unknown) => failure(error as Error));
}
