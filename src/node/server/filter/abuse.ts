// A word is held by itself only when it is whole and has no everyday meaning in any widely written language. One that
// is also a name, an animal or a word elsewhere ("Dick", "cock", Swedish "slut") is held only in an English sentence
// that aims it at someone. So no list of innocent words is needed, and none is kept.

import { anyDisguised, anyOf, folded } from './spelling.ts';

/** No innocent word has this inside it. */
const ANYWHERE = anyDisguised('fuck');

const ALWAYS = anyDisguised(`
  fck, fcking, fckin, fukin, fuking, fukking, fvck, fvcking, phuck, stfu, gtfo
  shit, shitty, shitting, shithead, shithole, shitface, shitbag, bullshit, horseshit, dipshit
  cunt, twat, wanker, bitch, bitches, biatch, whore, slutty, skank, douchebag, scumbag
  asshole, arsehole, asshat, asswipe, dumbass, jackass, dickhead, dickface, knobhead, cocksucker, cocksucking
  nigger, nigga, niggaz, faggot, raghead, towelhead, wetback, retarded
  blowjob, handjob, cumshot, gangbang, send nudes, free porn, piss off, heil hitler, sieg heil
  arschloch, hurensohn, wichser, fotze, fick dich, connard, connasse, salope, enculé, fils de pute, nique ta mère
  hijo de puta, hija de puta, hijos de puta, hijueputa, gilipollas, chinga tu madre, vete a la mierda
  filho da puta, vai se foder, vaffanculo, figlio di puttana, klootzak, kankerhoer, kurwa, spierdalaj, orospu
  иди нахуй, пошёл нахуй, пошел нахуй, пидор, мудак`);

/** In English these are only ever insults, though elsewhere they are names or plain words. */
const SLUR = anyDisguised('slut, retard, dick, kike, paki, spic, tranny, tosser');
/** These are also an animal, a bank of earth, a gap or a cigarette. */
const TWO_FACED = anyDisguised('cock, ass, arse, pussy, prick, dyke, fag, chink, coon, gook');
/** A kind note may quote these: "If you think you're a loser, you're wrong." */
const MILD = anyOf('idiot, moron, loser, imbecile, cretin, bastard, scum, waste of space, waste of air');
const INSULT = `(?:${SLUR}|${TWO_FACED})s?`;

const HOSTILE = anyOf('stupid, dumb, ugly, filthy, dirty, worthless, useless, pathetic, disgusting, fat');
const DESCRIBED = `(?:(?:${HOSTILE}|${anyOf('little, big, old, total, complete, absolute, real, bloody, damn')}),? ){0,3}`;
const YOU_ARE = `${anyOf("you are, you're, youre, your, u are, u r, ur")} (?:${anyOf('all, such, so, just, nothing but')} )?`;
const PEOPLE = anyOf('jews, muslims, christians, blacks, whites, arabs, gays, queers, women, immigrants, gypsies');
const BODY = anyDisguised('dick, cock, ass, arse, pussy, tits, boobs');

const START = String.raw`(?<![\p{L}\p{M}\p{N}])`;
const END = String.raw`(?![\p{L}\p{M}\p{N}])`;
/** Nothing stands before, so it is no "don't", "if" or "thank". */
const OPENING = String.raw`(?<=^ ?|[.,!?:;\n] ?| and |${anyOf('shut up, go away, get lost, get out, go home, screw, hey, die')} )`;
/** No noun follows, so it is no "pussy willow" or "Dick's bakery". */
const CLOSING = String.raw`${END}(?![ '-](?!${anyOf('and, who, but, so, go, you, lol, mate, like')}${END})\p{L})`;

const SENTENCES = [
  `${ALWAYS}s?`,
  `${YOU_ARE}an? ${DESCRIBED}${INSULT}${CLOSING}`,
  `${OPENING}(?:you|u) ${DESCRIBED}${INSULT}${CLOSING}`,
  `${anyOf("is, he's, she's, what, such")} an? ${DESCRIBED}${SLUR}${CLOSING}`,
  `${anyOf("are, are all, they're, bunch of")} ${DESCRIBED}${SLUR}s${CLOSING}`,
  `${HOSTILE} ${DESCRIBED}${INSULT}${CLOSING}`,
  `${OPENING}${YOU_ARE}(?:an? )?${DESCRIBED}(?:${MILD}s?|worthless|pathetic|disgusting|ugly|stupid)${CLOSING}`,
  `(?:you|u) ${HOSTILE} ${DESCRIBED}(?:${MILD}|pig|cow)s?${CLOSING}`,
  `${anyOf('suck, lick, eat, kiss, show me, show us, shove it up, stick it up')} (?:my|your|ur|a) ${DESCRIBED}${BODY}${CLOSING}`,
  `(?:^ ?(?:you|u)|kys,?) ${DESCRIBED}${MILD}s?${CLOSING}`,
  `(?:you|u) suck ${BODY}s?${CLOSING}`,
  `${anyOf('f***, f**k, fuk, fuq')} (?:you|u|off)`,
  `${OPENING}(?:${anyOf('go, go and, just, please, you should, u should')} ){0,3}(?:kill|hang|neck) (?:your|ur) ?sel(?:f|ves)${CLOSING}`,
  `${OPENING}(?:just |please )?${anyOf('go die, go and die, you should die, u should die, drop dead, die in a fire, go to hell, rot in hell, burn in hell')}${CLOSING}`,
  `${OPENING}(?:i )?hope (?:you|u) ${anyOf('die, get cancer, get raped')}${CLOSING}`,
  `${anyOf("i will, i'll, we will, we'll, going to, gonna")} (?:find you and )?(?:kill|rape|stab|murder) (?:you|u)${CLOSING}`,
  `${OPENING}(?:kill|gas|hang|death to|i hate) (?:all )?(?:the )?(?:${PEOPLE}|${INSULT}(?<=s))${CLOSING}`,
  `(?:${PEOPLE}|${INSULT}(?<=s)) ${anyOf('must die, should die, are vermin, are scum, are subhuman')}`,
  `${OPENING}go back to ${anyOf('your country, your own country, where you came from')}`,
];

const PATTERNS = [ANYWHERE, ...SENTENCES.map((sentence) => `${START}${sentence}${END}`)];
let compiled: RegExp[] | undefined;

export function isAbuse(text: string): boolean {
  // Compiled at the first note, so that the server's start does not wait for it.
  compiled ??= PATTERNS.map((pattern) => new RegExp(pattern, 'u'));
  const plain = folded(text).replace(/[^\S\n]+/g, ' ');
  return compiled.some((pattern) => pattern.test(plain));
}
