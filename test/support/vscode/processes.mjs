import fs from 'node:fs';

function commandLineAndEnvironment(pid) {
  try {
    return ['cmdline', 'environ'].map(name => fs.readFileSync(`/proc/${pid}/${name}`, 'latin1'));
  } catch {
    return ['', '']; // It has just ended.
  }
}

/** The ids of the processes that the window with this profile folder started, and whose command line holds the text. */
export function processesOf(profile, text) {
  const pids = fs.readdirSync('/proc').filter(name => /^\d+$/.test(name));
  return pids.map(Number).filter(pid => {
    const [commandLine, environment] = commandLineAndEnvironment(pid);
    return commandLine.includes(text) && environment.includes(`HOME=${profile}/`);
  });
}

export const serverProcesses = profile => processesOf(profile, 'dist/server.js');
