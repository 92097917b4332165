// "watches.me" is an address and "Gracias.Me encanta" is a missing space. Most endings are a word somewhere, so two
// words and a full stop are a link only when something else shows that the second does not start a sentence.

import { isIPv4 } from 'node:net';
import tlds from 'tlds' with { type: 'json' };
import { anyOf } from './spelling.ts';

const setOf = (words: string) => new Set(words.trim().split(/\s+/));

const REGISTERED = new Set([...tlds, 'onion']);
/** These are addresses wherever they stand. */
const SURE = setOf('com net org info biz xyz io gg ly tv cc ws tk edu gov us uk ru cn jp br fr nl pl onion рф');
/** These may start a sentence, but are never the whole of one. */
const COMMON = setOf(`
  me es ca de co eu ch se dk fi pt cz ro hu gr tr ua il au nz za mx ar cl kr tw hk sg vn ph id ie ai fm ml ga cf pw
  app dev site online shop store club link click vip icu bet casino`);
/** These start English sentences so often that no English word nearby tells anything. */
const OPENERS = setOf('it in is be at to so no my do am as by im you how here now one new love like');
/** Those of them that cannot be said alone, as "No!" can. */
const NO_SENTENCE = setOf('it in is be at to my as by');

const SCHEME = /[a-z]:\/\/\S|(?<![a-z])www\.[a-z\d-]{2,}\.[a-z]{2}/i;
const DOTTED_NUMBER = /\d+(\.\d+){3,}/g;
/** A name and its ending. It looks ahead, so that "shop.example.com" is tried at each full stop. */
const DOTTED =
  /(?<![\p{sc=Latn}\p{sc=Cyrl}\d-])([\p{sc=Latn}\p{sc=Cyrl}\d-]{1,63})\.(?=([a-zA-Z]{2,24}|рф|РФ)(?!['’-]?[\p{sc=Latn}\p{sc=Cyrl}\d]))/gu;
const SPELT_DOT = / ?[[({] ?(?:\.|dot) ?[\])}] ?|(?: dot | \. )(?=(?:com|net|org)(?! ?\p{L}))/giu;

const endsWith = (list: string) => new RegExp(String.raw`(?<!\p{L})${anyOf(list)}:? (?:[\w-]+\.){0,3}$`, 'iu');
const INVITATION = endsWith(
  'visit, visita, visite, visitez, besuche, besucht, bezoek, check out, go to, website, site',
);
const ENGLISH_BEFORE = endsWith('at, on, from, to, via, see, try, join');
const ENGLISH_AFTER = new RegExp(`^ ${anyOf('now, today, for, has, sells, is')}(?![a-z])`, 'i');
const TRADE = anyOf(`
  buy, cheap, deals, discount, promo, coupon, prices, casino, crypto, followers, subscribe, click here
  compra, barato, baratos, ofertas, kaufen, günstig, rabatt, achetez, pas cher`);
const SELLING = new RegExp(String.raw`(?<!\p{L})${TRADE}(?!\p{L})|\d% off`, 'iu');
/** "cheapwatches" is no word. */
const SELLING_NAME = new RegExp(`^${TRADE}(?:-|.{5})`, 'iu');

/** Two words with a full stop between, and the rest of the note on either side. */
interface Dotted {
  before: string;
  name: string;
  ending: string;
  after: string;
}

/** What the words around show. */
function signsOf({ before, name, after }: Dotted) {
  return {
    endsClause: !/^[,;:]? ?[\p{L}\d]/u.test(after),
    hasPath: /^(\/[\w@#?~-]|:\d{2,5}\b|\?\w+=)/.test(after),
    isInvited: INVITATION.test(before),
    /** Between English words, another language's word is no word. */
    isAmidEnglish: ENGLISH_BEFORE.test(before) || ENGLISH_AFTER.test(after),
    isSelling: SELLING.test(before + after) || SELLING_NAME.test(name),
  };
}

function isAddress(dotted: Dotted): boolean {
  const { before, name } = dotted;
  const ending = dotted.ending.toLowerCase();
  if (!REGISTERED.has(ending)) return false;
  if (/\w@$/.test(before)) return true;
  const { endsClause, hasPath, isInvited, isAmidEnglish, isSelling } = signsOf(dotted);

  // A capital after the stop starts a sentence, unless the whole address is in capitals.
  if (/\p{Lu}/u.test(dotted.ending) && /\p{Ll}/u.test(name + dotted.ending)) {
    if (ending === 'com' || ending === 'org') return endsClause || isInvited || isAmidEnglish || isSelling;
    return (SURE.has(ending) || COMMON.has(ending)) && isInvited && endsClause;
  }
  if (!/\p{L}/u.test(name)) return SURE.has(ending) && (endsClause || hasPath);
  if (SURE.has(ending) || hasPath) return true;
  if (OPENERS.has(ending))
    return endsClause && (isInvited || isSelling || (NO_SENTENCE.has(ending) && name.length > 3));
  if (/\p{L}{3}\d/u.test(name)) return true;
  if (ending === 'me' && /^ (too|and|neither|again)\b/i.test(dotted.after)) return false;
  if (!COMMON.has(ending)) return endsClause && (isInvited || isSelling);
  return name.length > 3 ? endsClause || isInvited || isSelling || isAmidEnglish : isInvited || isSelling;
}

/** Small numbers with stops between are a count, a date or a version. */
const isHost = (dotted: string) => isIPv4(dotted) && dotted.split('.').some((part) => Number(part) > 31);

export function hasLink(given: string): boolean {
  const text = given.replace(SPELT_DOT, '.');
  if (SCHEME.test(text) || text.match(DOTTED_NUMBER)?.some(isHost)) return true;
  return [...text.matchAll(DOTTED)].some(({ 0: found, 1: name, 2: ending, index }) =>
    isAddress({ before: text.slice(0, index), name, ending, after: text.slice(index + found.length + ending.length) }),
  );
}
