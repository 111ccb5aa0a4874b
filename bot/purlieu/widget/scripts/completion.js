// Prefix matching of place names, for autocompletion.

const MAX_COMPLETIONS = 4;
const MAX_NAME_WORDS = 5;
// The minimum prefix length depends on context: "in che" probably starts a place name, but a bare "che" may be "cheap".
const MIN_POSTCODE_PREFIX_LENGTH = 2;
const MIN_LIKELY_PREFIX_LENGTH = 3;
const MIN_PREFIX_LENGTH = 5;
const PLACE_CONTEXT_PATTERN =
  /(^|,|\b(in|about|near|to|is|and|or|like|vs|versus|compare|not|from|of|for|at|around|than))\s*$/i;
const WORD_PATTERN = /[\p{L}\p{N}][\p{L}\p{N}'’.-]*/gu;

/** Lowercase `text`, and remove its accents and punctuation. */
function normalizeName(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll("&", "and")
    .replace(/[-/]/g, " ")
    .replace(/[^\p{L}\p{N} ]/gu, "")
    .replace(/ +/g, " ");
}

/** Build the index that `findCompletions` searches. The order of `places` is the order of the completions. */
export function buildPlaceIndex(places) {
  return places.map(({ name, aliases }) => ({ name, normalizedNames: [name, ...aliases].map(normalizeName) }));
}

/**
 * Find the place names that start with the last words of `textBeforeCaret`, preferring the longest such suffix.
 *
 * @returns {{start: number, names: string[]}} The names, and the offset of the text that one of them would replace.
 */
export function findCompletions(placeIndex, textBeforeCaret) {
  const endsInWord = /[\p{L}\p{N}]$/u.test(textBeforeCaret);
  const words = endsInWord ? [...textBeforeCaret.matchAll(WORD_PATTERN)].slice(-MAX_NAME_WORDS) : [];
  for (const { index: start } of words) {
    const rawPrefix = textBeforeCaret.slice(start);
    const prefix = normalizeName(rawPrefix);
    const minLength = getMinPrefixLength(rawPrefix, textBeforeCaret.slice(0, start));
    if (rawPrefix.includes(",") || prefix.length < minLength || prefix === "the") continue;
    const matches = placeIndex.filter(({ normalizedNames }) => normalizedNames.some((name) => name.startsWith(prefix)));
    if (!matches.length) continue;
    const isExactMatch = matches.some(({ name }) => normalizeName(name) === prefix);
    return { start, names: isExactMatch ? [] : matches.slice(0, MAX_COMPLETIONS).map(({ name }) => name) };
  }
  return { start: 0, names: [] };
}

function getMinPrefixLength(rawPrefix, precedingText) {
  if (/\d/.test(rawPrefix)) return MIN_POSTCODE_PREFIX_LENGTH;
  const isLikelyPlace = /^\p{Lu}/u.test(rawPrefix) || PLACE_CONTEXT_PATTERN.test(precedingText);
  return isLikelyPlace ? MIN_LIKELY_PREFIX_LENGTH : MIN_PREFIX_LENGTH;
}
