// The files that the recipes protect-files and protect-secrets start from.

const ENV_FILES = '.env .env.* .env-* .env_*';
/** The files of that name that are made to be committed. */
const ENV_TEMPLATES =
  '!.env*example* !.env*sample !.env*template !.env*dist !.env*tpl !.env*tmpl !.env.defaults !.env.schema !.env.d.ts';

/** For `changes`. */
export const PROTECTED_FILES =
  `${ENV_FILES} .git/ *.lock *.lockb package-lock.json pnpm-lock.yaml ${ENV_TEMPLATES} !tmp/`.split(' ');

/** For `reads`. */
export const SECRET_FILES = [
  `${ENV_FILES} *.env .envrc .dev.vars *.pem *.key *.p12 *.pfx id_rsa id_ecdsa id_ed25519 **/.ssh/id_*`,
  '**/.claude/.credentials.json .git-credentials .netrc .pgpass .pypirc ~/.npmrc',
  '**/.aws/credentials ~/.aws/sso/cache **/.kube/config ~/.azure ~/.docker/config.json ~/.config/gh/hosts.yml',
  '~/.config/gcloud ~/AppData/Roaming/gcloud ~/.terraform.d/credentials.tfrc.json ~/.vault-token',
  'serviceAccountKey.json *service-account.json *service_account.json *-firebase-adminsdk-*.json client_secret_*.json',
  `${ENV_TEMPLATES} !example.env !sample.env !*.pub`,
  // A virtual environment of Python is sometimes named .env.
  '!**/.env/bin !**/.env/lib !**/.env/Scripts',
].flatMap(line => line.split(' '));
