import { useEffect, useState } from "preact/hooks";

/** As in phone.css. */
const PHONE = matchMedia("(max-width: 700px)");

export const onPhone = (): boolean => PHONE.matches;
export const byTouch = (): boolean => matchMedia("(pointer: coarse)").matches;

/** How much of the table's width the side column covers, as in game.css: none on a phone. */
export const columnPx = (): number => (onPhone() ? 0 : 352);

/** As `onPhone`, and draws again when the phone is turned. */
export function usePhone(): boolean {
  const [phone, setPhone] = useState(onPhone);
  useEffect(() => {
    const follow = () => setPhone(onPhone());
    PHONE.addEventListener("change", follow);
    return () => PHONE.removeEventListener("change", follow);
  }, []);
  return phone;
}
