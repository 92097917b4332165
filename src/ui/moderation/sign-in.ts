import { el } from '../dom.ts';

export function signInForm(reason: string, signIn: (token: string) => void): HTMLFormElement {
  const token = el('input', { type: 'password', required: true, autofocus: true, autocomplete: 'current-password' });
  const onsubmit = (event: Event) => {
    event.preventDefault();
    signIn(token.value.trim());
  };
  return el(
    'form',
    { className: 'sign-in panel', onsubmit },
    el('h1', {}, 'Moderation'),
    el('label', {}, "The operator's token", token),
    el('p', { className: 'muted' }, "It is CITYKIT_TOKEN, or the file operator-token in the server's data folder."),
    el('p', { className: 'error', role: 'alert', hidden: !reason }, reason),
    el('button', { className: 'primary' }, 'Open'),
  );
}
