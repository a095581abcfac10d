/** Scans as pictures to draw. They never leave this browser. */
import { useEffect, useState } from "preact/hooks";
import { Unkept } from "../api/http";
import type { Scan } from "../map/scans";
import { packShelf } from "../packs/shelf";
import { type KeptScan, keptScans } from "./drawer";

const LARGEST_MB = 100;
/** In pixels. A larger picture is drawn at this size. */
const LONGEST_SIDE = 6000;
const NONE: readonly never[] = [];

const pictures = new WeakMap<Blob, Promise<ImageBitmap>>();

async function decode(image: Blob): Promise<ImageBitmap> {
  if (image.size > LARGEST_MB * 1e6) throw new Unkept(`A scan may be ${LARGEST_MB} MB at most.`);
  const whole = await createImageBitmap(image).catch(() => {
    throw new Unkept("This browser cannot read that file as a picture. Use a JPEG, a PNG or a WebP.");
  });
  const share = LONGEST_SIDE / Math.max(whole.width, whole.height);
  if (share >= 1) return whole;
  const [resizeWidth, resizeHeight] = [Math.ceil(whole.width * share), Math.ceil(whole.height * share)];
  return createImageBitmap(whole, { resizeWidth, resizeHeight, resizeQuality: "high" }).finally(() => whole.close());
}

export function pictureIn(image: Blob): Promise<ImageBitmap> {
  const picture = pictures.get(image) ?? decode(image);
  pictures.set(image, picture);
  return picture;
}

/** One that can no longer be read is left out. */
export function useDrawn(kept: readonly KeptScan[]): readonly Scan[] {
  const [scans, setScans] = useState<readonly Scan[]>(NONE);
  useEffect(() => {
    let wanted = true;
    const each = kept.map(async ({ image, pins, opacity }) => ({ picture: await pictureIn(image), pins, opacity }));
    Promise.allSettled(each).then((results) => {
      const drawn = results.flatMap((result) => (result.status === "fulfilled" ? [result.value] : []));
      if (wanted) setScans(drawn.length ? drawn : NONE);
    });
    return () => {
      wanted = false;
    };
  }, [kept]);
  return scans;
}

/** For the board of a game that is played with the pack of that name. */
export function useScansInPlay(game: string, packName: string | undefined): readonly Scan[] {
  const [kept, setKept] = useState<readonly KeptScan[]>(NONE);
  useEffect(() => {
    if (!packName) return;
    packShelf
      .list(game)
      .then((packs) =>
        Promise.all(packs.filter(({ name }) => name === packName).map(({ id }) => keptScans.get(game, id))),
      )
      .then((found) => setKept(found.find((scans) => scans?.length)?.filter(({ inPlay }) => inPlay) ?? NONE))
      .catch(() => setKept(NONE));
  }, [game, packName]);
  return useDrawn(kept);
}
