import type { FastifyRequest } from 'fastify';
import { clientAddress, ownOrigin } from '#platform/http/origin.ts';
import { RateLimiter } from '#platform/http/rate-limit.ts';
import { handle } from '#platform/http/route.ts';
import { isLoopback } from '#platform/net/addresses.ts';
import type { Platform } from '#platform/platform.ts';
import { perStore } from '#platform/store/per-store.ts';
import { setting } from '#platform/store/settings.ts';
import type { Reader } from '#platform/store/reader.ts';
import type { Tx } from '#platform/store/tx.ts';
import { displayName } from '#shared/contracts/values.ts';
import {
  finishOpenId,
  getProvider,
  getSignInMethods,
  type Provider,
  setProvider,
  startOpenId,
} from '#shared/contracts/access/sharing.ts';
import { badField, found, Refusal } from '#shared/errors.ts';
import { refuseIfChanged } from '#shared/starting-point.ts';
import { cookieOf } from '../sign-in/cookies.ts';
import { isInvited } from '../sign-in/links.ts';
import { findPerson, isTaken, type Person } from '../people/people.ts';
import { saveChange } from '../sharing/routes.ts';
import { join } from '../sign-in/sign-in-routes.ts';
import { redirectToApp } from '../sign-in/page-secret.ts';
import { startSignIn } from '../sign-in/sign-ins.ts';
import type { Attempt, Client, Identity } from './client.ts';

const ATTEMPT_MS = 10 * 60_000;

/** With its secret sealed. */
const clientSetting = setting<Client | null>('openid client', null);

const throttle = perStore(
  () => new RateLimiter({ burst: 60, perSecond: 1, message: 'There have been too many attempts to sign in' }),
);

/** The provider, for a stranger's request that is about to call it. */
function clientFor({ store, secrets }: Platform, request: FastifyRequest): Client {
  const client = found(clientSetting.read(store), 'An identity provider');
  throttle(store).take(clientAddress(request));
  return { ...client, clientSecret: secrets.open(client.clientSecret) };
}

async function checkClient({ net }: Platform, client: Client): Promise<void> {
  const url = URL.parse(client.issuer);
  if (!(url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopback(url.hostname)))) {
    throw badField('provider.issuer', 'must be an https URL');
  }
  const { discover } = await import('./client.ts');
  await discover(net, client).catch((error: Error) => {
    // The network's refusals are in plain words, and the library's are not.
    const detail = error.cause instanceof Refusal ? `: ${error.cause.message}` : '. Check its address';
    throw badField('provider.issuer', `did not answer as an OpenID provider${detail}`);
  });
}

/** The person that an identity stands for. The first time, its address decides. */
function recognise(tx: Tx, identity: Identity): Person | undefined {
  const known = findPerson(tx, 'identity', identity.id);
  if (known || !identity.email) return known;
  const person = findPerson(tx, 'email', identity.email);
  if (!person || person.identity !== null) return undefined;
  if (person.joinedAt === null) {
    if (!isInvited(tx, person.id)) return undefined;
    join(tx, person, freeName(tx, person, identity.name));
  }
  tx.run('UPDATE people SET identity = ? WHERE id = ?', identity.id, person.id);
  return person;
}

function freeName(store: Reader, person: Person, offered: string | undefined): string {
  const name = displayName.safeParse(offered).data;
  return name && !isTaken(store, 'name', name, person.id) ? name : person.name;
}

function providerWithoutSecret(store: Reader): Provider | null {
  const client = clientSetting.read(store);
  return client && { name: client.name, issuer: client.issuer, clientId: client.clientId };
}

export const openIdRoutes = [
  handle(getSignInMethods, ({ platform }) => ({
    providerName: clientSetting.read(platform.store)?.name ?? null,
  })),

  handle(getProvider, ({ platform }) => ({ provider: providerWithoutSecret(platform.store) })),

  handle(setProvider, async ({ platform, caller, body: { provider, startedFrom } }) => {
    if (provider) await checkClient(platform, provider);
    const action = provider ? `Set up signing in with ${provider.name}` : 'Removed the identity provider';
    const client = provider && { ...provider, clientSecret: platform.secrets.seal(provider.clientSecret) };
    await saveChange(platform, caller, action, (tx) => {
      const saved = providerWithoutSecret(tx);
      refuseIfChanged(startedFrom, saved, 'The provider');
      if (client?.issuer !== saved?.issuer) tx.run('UPDATE people SET identity = NULL');
      clientSetting.save(tx, client);
    });
  }),

  handle(startOpenId, async ({ platform, request, reply }) => {
    const client = clientFor(platform, request);
    const { beginAttempt } = await import('./client.ts');
    try {
      const [url, attempt] = await beginAttempt(platform.net, client, ownOrigin(request) + finishOpenId.path);
      cookieOf(platform, request, 'openid').set(
        reply,
        platform.secrets.seal(JSON.stringify(attempt)),
        ATTEMPT_MS,
      );
      return reply.redirect(url.href, 303);
    } catch (error) {
      platform.log.fault('starting an OpenID sign-in', error);
      return reply.redirect('/sign-in?problem=provider', 303);
    }
  }),

  handle(finishOpenId, async (call) => {
    const { platform, request, reply } = call;
    const client = clientFor(platform, request);
    const { finishAttempt } = await import('./client.ts');
    const cookie = cookieOf(platform, request, 'openid');
    cookie.clear(reply);
    let identity: Identity;
    try {
      const attempt = JSON.parse(platform.secrets.open(cookie.value ?? '')) as Attempt;
      identity = await finishAttempt(platform.net, client, new URL(request.url, ownOrigin(request)), attempt);
    } catch (error) {
      platform.log.fault('finishing an OpenID sign-in', error);
      return reply.redirect('/sign-in?problem=provider', 303);
    }
    const person = await platform.store.write((tx) => {
      const recognised = recognise(tx, identity);
      if (recognised) startSignIn(tx, call, recognised.id);
      return recognised;
    });
    return person ? redirectToApp(reply) : reply.redirect('/sign-in?problem=uninvited', 303);
  }),
];
