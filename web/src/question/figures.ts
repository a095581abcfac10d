export const signed = (value: number) => (value > 0 ? `+${value}` : String(value).replace("-", "−"));

export const percent = (chance: number) => `${Math.round(chance * 100)}%`;
