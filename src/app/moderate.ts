import { messageOf } from '../city/refusal.ts';
import { moderationClient } from '../ui/moderation/client.ts';
import { moderationDesk } from '../ui/moderation/desk.ts';
import { signInForm } from '../ui/moderation/sign-in.ts';

const TOKEN_KEY = 'citykit-token';
const main = document.querySelector('main') as HTMLElement;

function signOut(reason = ''): void {
  sessionStorage.removeItem(TOKEN_KEY);
  main.replaceChildren(signInForm(reason, signIn));
}

async function signIn(token: string): Promise<void> {
  try {
    main.replaceChildren(...(await moderationDesk(moderationClient(token), signOut)));
    sessionStorage.setItem(TOKEN_KEY, token);
  } catch (error) {
    signOut(messageOf(error));
  }
}

function start(): void {
  const token = new URLSearchParams(location.hash.slice(1)).get('token') ?? sessionStorage.getItem(TOKEN_KEY);
  history.replaceState(null, '', location.pathname);
  if (token) signIn(token);
  else signOut();
}

addEventListener('hashchange', start);
start();
