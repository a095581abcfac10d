/** Where a rule comes from. Any that is not printed carries a sign, the same as in the charts. */
export const PROVENANCES: Record<string, { sign: string; word: string; meaning: string }> = {
  printed: { sign: "", word: "Printed", meaning: "In the publisher's rulebook, and put in our words" },
  derived: { sign: "°", word: "Derived", meaning: "Worked out by us from the rulebook's text and examples" },
  public: { sign: "§", word: "Public", meaning: "Reconstructed by us from public sources, and not in the rulebook" },
  house: { sign: "†", word: "House", meaning: "Our own rule, where the rulebook gives none" },
};
