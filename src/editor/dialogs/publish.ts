import { quote, Refusal } from '../../city/refusal.ts';
import { writeCityFile } from '../../formats/write-city-file.ts';
import type { CityList, Published } from '../../notes/api.ts';
import { cityNameFrom, cityNameProblem, MAIN_CITY } from '../../notes/city-name.ts';
import { copyField } from '../../ui/clipboard.ts';
import { textButton } from '../../ui/controls.ts';
import { el } from '../../ui/dom.ts';
import { linkToCity, ServerRefusal } from '../../ui/server.ts';
import { recall, remember, TOKEN } from '../../ui/tab-memory.ts';
import { downloadCity } from '../drafts/files.ts';
import { notesSentence } from '../drafts/moving-notes.ts';
import type { OpenDocument, Snapshot } from '../drafts/open-document.ts';
import { send, wasSent } from '../drafts/sending.ts';
import { fetchRevision, listCities, previewCity, publishCity } from '../drafts/server.ts';
import { headingOf } from '../drafts/work.ts';
import { aside, Form, field } from './form.ts';
import { switchCity } from './switching.ts';
import { withToken } from './token.ts';

/** Room is left for a number within the longest name. */
const LONGEST_STEM = 58;

function freshName(title: string, { cities }: CityList): string {
  const stem = [...cityNameFrom(title)].slice(0, LONGEST_STEM).join('');
  const taken = new Set([MAIN_CITY, ...cities.map(({ name }) => name)]);
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem}-${number}`;
  return name;
}

/** The steps of publishing the city as it stood when the dialog opened. */
class Publishing {
  private readonly form: Form;
  private readonly work: Snapshot;
  /** Where the tab remembers the name of an upload that got no answer, as that name may now be this city's own. */
  private readonly unanswered: string;
  private walkOnly: boolean | undefined;

  constructor(private readonly openDocument: OpenDocument) {
    this.work = openDocument.snapshot();
    this.form = new Form(openDocument.game, 'Publish');
    this.unanswered = `citykit.unanswered ${openDocument.draftId}`;
  }

  start(): void {
    this.form.show([aside('Asking the server…')]);
    this.form.run(() => this.askName(recall(this.unanswered) ?? this.work.publication?.name));
  }

  private async askName(offered?: string): Promise<void> {
    const { form } = this;
    const list = await listCities(recall(TOKEN)).catch((error) => {
      form.show(
        [],
        form.button('Try again', () => this.askName(offered)),
      );
      throw error;
    });
    if (!list) return this.offerDownload();
    const name = el('input', {
      value: offered ?? freshName(headingOf(this.work), list),
      required: true,
      spellcheck: false,
    });
    const asked = () => name.value.trim().normalize();
    // Until it is touched, the box shows what the named city is, and publishing leaves that as it is.
    const walkOnly = el('input', { type: 'checkbox' });
    walkOnly.onchange = () => {
      this.walkOnly = walkOnly.checked;
    };
    const showWalkOnly = () => {
      const real = asked() === MAIN_CITY ? list.main : asked();
      walkOnly.checked = this.walkOnly ?? list.cities.some((each) => each.name === real && each.walkOnly);
    };
    name.oninput = showWalkOnly;
    showWalkOnly();
    const publish = () => this.check(asked());
    form.show(
      [
        field('Name', name),
        aside('The name is part of the players’ link, and the city’s notes belong to it.'),
        el('label', { className: 'check' }, walkOnly, 'Walk-only: visitors get no paint mode and no Inspector'),
      ],
      form.button('Publish', publish),
    );
  }

  private offerDownload(): void {
    const { form } = this;
    const advice =
      'Download the city instead: “citykit serve” publishes the file, and “citykit site” makes a site of it.';
    form.show(
      [el('p', {}, 'This site has no server, so there is nowhere to publish.'), aside(advice)],
      form.button('Download', () => downloadCity(this.work)),
    );
  }

  private async check(asked: string): Promise<void> {
    const { form, work } = this;
    const { game, seen } = this.openDocument;
    const problem = cityNameProblem(asked);
    if (problem) throw new Refusal(problem);
    const file = writeCityFile(work.city);
    await withToken(form, async (token) => {
      const preview = await previewCity(asked, file, token);
      const { name, revision } = preview;
      const publish = () => this.publish(preview, file, token);
      if (revision === 0) return publish();
      const live = await fetchRevision(name, revision, token);
      const isOwn = wasSent(name, live);
      // A city that has been renamed answers to its former name with its new one.
      const isDraftOfIt = [asked, name].some((each) => each === work.publication?.name);
      const isSeen = revision === work.publication?.revision || revision === seen.get(name);
      // The server makes no new revision of the file that it has.
      if (live === file && (isOwn || (isDraftOfIt && !isSeen))) return publish();
      if (isDraftOfIt && !isSeen && !isOwn) return this.refuse(name);
      const whose = isOwn ? ', which you sent earlier' : isDraftOfIt ? '' : ', which is another city than this one';
      const notes = await notesSentence(preview, live, work.city, game.world.survey.registry, token);
      form.show(
        [
          el('p', {}, `This replaces revision ${revision} of ${quote(name)}${whose}. ${notes}`),
          aside('Earlier revisions are kept, and can be restored under Open.'),
        ],
        form.button('Use another name', () => this.askName()),
        form.button('Replace', publish),
      );
    });
  }

  private async publish(over: Published, file: string, token: string): Promise<void> {
    const { form, openDocument, walkOnly } = this;
    if (!form.dialog.open) return openDocument.game.say('You closed Publish, so nothing was sent.');
    remember(this.unanswered, over.name);
    const upload = send(over.name, file, token, () => publishCity({ ...over, walkOnly }, file, token), walkOnly);
    const published = await form
      .unstoppable(upload, `${quote(over.name)} is already on its way to the server.`)
      .catch((error) => {
        if (error instanceof ServerRefusal) remember(this.unanswered, undefined);
        if (!(error instanceof ServerRefusal && error.status === 412 && form.dialog.open)) throw error;
        this.refuse(over.name);
      });
    if (!published) return;
    remember(this.unanswered, undefined);
    openDocument.published(this.work, published);
    const link = el('input', { value: linkToCity(published.name), readOnly: true, onfocus: () => link.select() });
    const copy: HTMLButtonElement = textButton('Copy the link', () => copyField(link, copy));
    const sentence = `${quote(published.name)} is published, as revision ${published.revision}.`;
    form.conclude(sentence, [field('Players’ link', link)], copy);
  }

  private refuse(name: string): void {
    const { form, openDocument } = this;
    const look = async () => {
      if (await switchCity(openDocument, () => openDocument.openHome(name))) form.close();
    };
    form.show(
      [
        el(
          'p',
          { role: 'alert' },
          `Nothing was published: ${quote(name)} has a newer revision that you have not seen. Your draft is kept.`,
        ),
        aside('Once you have looked at it, you can open your draft again and replace it.'),
      ],
      form.button('Use another name', () => this.askName()),
      form.button('Look at it', look),
    );
  }
}

export function showPublish(openDocument: OpenDocument): void {
  new Publishing(openDocument).start();
}
