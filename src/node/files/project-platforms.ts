import { parseJson } from '../../core/configuration/parse-json';
import { listedPlatforms, PROJECT_CONFIG } from '../../core/configuration/project-config';
import type { Platform } from '../../core/spec/platforms';
import type { Machine } from '../machine';
import { projectFacts } from './project-facts';

export const projectPlatforms = (project: string, { platform }: Machine): Platform[] =>
  listedPlatforms(parseJson(projectFacts(project).read(PROJECT_CONFIG)).root, platform);
