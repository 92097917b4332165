import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from 'obscenity';
import type { HoldReason } from '../../notes/api.ts';

/** Endings that are seldom a word as well, so that a missing space after a full stop does not make a link. */
const DOMAIN_ENDINGS =
  'com|net|org|info|biz|io|co|gg|ly|tv|cc|ws|xyz|app|dev|ai|edu|gov|eu|uk|ru|cn|jp|br|fr|de|nl|pl|tk|' +
  'top|site|online|shop|store|club|link|click|live|onion|рф';
const LINK = new RegExp(
  String.raw`[a-z]://|\bwww\.\S|\b\d{1,3}(\.\d{1,3}){3}\b|[\p{L}\d]\.([a-z]{2,24}/|(${DOMAIN_ENDINGS})(?![\p{L}\d]))`,
  'iu',
);

const matcher = new RegExpMatcher({ ...englishDataset.build(), ...englishRecommendedTransformers });

// The matcher finds its words inside others too: Fukuoka, shiitake, cockpit. A hit counts when no more than these surround it.
const PREFIX = /^(mother|bull|horse|dumb|jack|cluster|dip)?$/i;
const SUFFIX = /^\p{L}?(s|es|ed|ers?|in|ing|y|head|hole|face|wit|sucker|bag|ot)?s?$/iu;
const ORDINARY = /^(cock(y|ed|ers?)|assess|assets?|dickens|cumin|titans?|rapeseed|annals?|shii?te|tits?)$/i;
/** The matcher reads digits as letters, which would catch room 455 and the A55. */
const NUMBER = /^[a-f]*\d[a-f\d]*$/i;

function isObscene(text: string): boolean {
  return matcher.getAllMatches(text).some(({ startIndex, endIndex }) => {
    const [before] = /[a-z\d]*$/i.exec(text.slice(0, startIndex)) as RegExpExecArray;
    const [after] = /^[a-z\d]*/i.exec(text.slice(endIndex + 1)) as RegExpExecArray;
    const word = before + text.slice(startIndex, endIndex + 1) + after;
    return !NUMBER.test(word) && PREFIX.test(before) && SUFFIX.test(after) && !ORDINARY.test(word);
  });
}

/** Why a note should wait for review, if it should. A guess like this may hold a note, but never refuses one. */
export function screen(text: string): HoldReason | null {
  const plain = text.normalize('NFKC').replace(/\p{Default_Ignorable_Code_Point}/gu, '');
  if (LINK.test(plain)) return 'link';
  return isObscene(plain) ? 'filter' : null;
}
