
/** Finds places by a name, an id or a square, as forgivingly as the command line does. */
class Search {
  constructor({ places, grid, everydayWords }) {
    Object.assign(this, { places, grid, everydayWords: new Map(Object.entries(everydayWords)) });
    this.names = new Map(places.map((place) => [place, place.names.map(Search.words)]));
  }

  static words(text) {
    const plain = text.normalize("NFKD").replace(/[\p{M}'\u2019]/gu, "").toLowerCase();
    return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
  }

  /** What is in that square, whole names and ids, names that start so, and then parts of names. */
  matches(text) {
    const typed = Search.words(text).filter((word, at, all) => word !== "the" || all.length < 2);
    if (!typed.length) return [];
    const asPrinted = typed.map((word) => this.everydayWords.get(word) ?? word);
    const tests = [
      (name, words) => name.join("") === words.join(""),
      (name, words) => name.join("").startsWith(words.join("")),
      (name, words) => words.every((word) => name.some((each) => each.startsWith(word))),
      (name, words) => words.join("").length > 2 && name.join("").includes(words.join("")),
    ];
    const byId = this.places.filter(({ id }) => Search.words(id).join("") === typed.join(""));
    const byName = [asPrinted, typed].flatMap((words) =>
      tests.flatMap((test) => this.places.filter((place) => this.names.get(place).some((name) => test(name, words)))),
    );
    return [...new Set([...this.inSquare(typed.join("").toUpperCase()), ...byId, ...byName])];
  }

  /** The places in a square such as H32, or the square itself if it has none. */
  inSquare(square) {
    const [, row, column] = /^([A-Z])(\d+)$/.exec(square) ?? [];
    const [x, y] = [this.grid.columns[column], this.grid.rows[row]];
    if (x === undefined || y === undefined) return [];
    const there = this.places.filter((place) => place.square === square);
    return there.length ? there : [{ x, y, title: `Square ${row}-${column}`, note: "It has no space." }];
  }
}
