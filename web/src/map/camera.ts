/** Pan and zoom: by gesture, and on request. */
import { type Selection, select } from "d3-selection";
import "d3-transition";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import { type Box, centreOf, clamp, distance, meets, type Point } from "./geometry";
import type { Insets } from "./props";
import type { Placement } from "./tiles";

/** Scales are pixels to a map length. */
export interface Lens {
  closest: number;
  closestFit: number;
  /** The scale at which a counter is easily read. */
  readable: number;
  /** Whether a press or a turn of the wheel is the camera's. Without it, those of the main button are. */
  takes?: (event: Event) => boolean;
}

export const HEX_LENS: Lens = { closest: 2.6, closestFit: 1.05, readable: 0.54 };
const REST_MS = 110;
const GLIDE_MS = 320;
/** A press that strays further than this, in pixels, is a pan. */
export const CLICK_SLOP = 6;

export const wantsStillness = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** A part of the table to show. One that is `flush` lies against the window's left side, with any room to spare on its right. */
export interface Framing extends Box {
  flush?: boolean;
}

type View = [number, number, number];

export class Camera {
  private readonly behaviour = zoom<HTMLElement, unknown>();
  private readonly selection: Selection<HTMLElement, unknown, null, undefined>;
  private readonly observer = new ResizeObserver(() => this.catchUp());
  private now = zoomIdentity;
  /** Where a glide will end. A second request builds on it, so that quick key presses add up. */
  private goal: ZoomTransform | undefined;
  /** What to keep in view when the window changes, until the player moves the map. */
  private framed: Framing | undefined;
  private size = { width: 0, height: 0 };
  /** Where its top was on the screen, and the browser's height, at the last change of size. */
  private seat = { top: 0, browser: 0 };
  private resting = 0;
  private readonly watchers = new Set<() => void>();

  constructor(
    private readonly root: HTMLElement,
    private readonly paper: Box,
    opening: Framing,
    private readonly insets: () => Insets,
    private readonly onChange: (placement: Placement, view: Box, moving: boolean) => void,
    private readonly lens = HEX_LENS,
  ) {
    this.framed = opening;
    if (lens.takes) this.behaviour.filter(lens.takes);
    this.behaviour
      .clickDistance(CLICK_SLOP)
      .extent(() => [
        [0, 0],
        [this.size.width, this.size.height],
      ])
      .interpolate((a: View, b: View) => (t: number) => a.map((from, i) => from + ((b[i] ?? from) - from) * t) as View)
      .constrain((transform) => this.onPaper(transform))
      .on("zoom", (event: D3ZoomEvent<HTMLElement, unknown>) => {
        if (event.sourceEvent) this.framed = this.goal = undefined;
        this.now = event.transform;
        this.report(true);
        clearTimeout(this.resting);
        this.resting = window.setTimeout(() => this.report(this.goal !== undefined), REST_MS);
      });
    this.selection = select(root).call(this.behaviour).on("dblclick.zoom", null);
    this.resized();
    this.observer.observe(root);
  }

  dispose(): void {
    clearTimeout(this.resting);
    this.observer.disconnect();
    this.behaviour.on("zoom", null);
    this.selection.interrupt().on(".zoom", null);
  }

  report(moving = false): void {
    const { x, y, k } = this.now;
    const onPixel = (length: number) => Math.round(length * devicePixelRatio) / devicePixelRatio;
    const placement = { x: onPixel(x + this.paper.left * k), y: onPixel(y + this.paper.top * k), scale: k };
    const view = { left: -x / k, top: -y / k, right: (this.size.width - x) / k, bottom: (this.size.height - y) / k };
    this.onChange(placement, view, moving);
    for (const watcher of this.watchers) watcher();
  }

  /** Calls back whenever the view changes, until the function that it returns is called. */
  watch(watcher: () => void): () => void {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }

  /** Follows a change in the window, or in what covers it. */
  resized(): void {
    const [before, sat] = [this.size, this.seat];
    this.seat = { top: this.root.getBoundingClientRect().top, browser: innerHeight };
    this.size = { width: this.root.clientWidth, height: this.root.clientHeight };
    if (!this.size.width || !this.size.height) return;
    this.behaviour.scaleExtent([Math.min(this.scaleFor(this.paper) * 0.95, this.lens.closestFit), this.lens.closest]);
    const from = this.goal ?? this.now;
    // A bar or a card has come or gone: what is under a finger stays there.
    if (sat.browser === innerHeight && before.width === this.size.width && before.height !== this.size.height) {
      this.jump(from.translate(0, (sat.top - this.seat.top) / from.k));
      return;
    }
    const kept = from.translate(
      (this.size.width - before.width) / 2 / from.k,
      (this.size.height - before.height) / 2 / from.k,
    );
    this.jump(this.framed ? this.fitting(this.framed) : kept);
  }

  private catchUp(): void {
    if (this.root.clientWidth !== this.size.width || this.root.clientHeight !== this.size.height) this.resized();
  }

  /** The part of the window that no panel covers. */
  get window(): Box {
    const { top = 0, right = 0, bottom = 0, left = 0 } = this.insets();
    const { width, height } = this.size;
    return { left, top, right: Math.max(left + 80, width - right), bottom: Math.max(top + 80, height - bottom) };
  }

  private scaleFor(box: Box): number {
    const { left, top, right, bottom } = this.window;
    return Math.min((right - left) / (box.right - box.left), (bottom - top) / (box.bottom - box.top));
  }

  private centred(point: Point, scale: number): ZoomTransform {
    const middle = centreOf(this.window);
    return zoomIdentity.translate(middle.x - point.x * scale, middle.y - point.y * scale).scale(scale);
  }

  private middleOf(transform: ZoomTransform): Point {
    const middle = centreOf(this.window);
    return { x: transform.invertX(middle.x), y: transform.invertY(middle.y) };
  }

  private onPaper(transform: ZoomTransform): ZoomTransform {
    const { x, y } = this.middleOf(transform);
    const { left, top, right, bottom } = this.paper;
    return this.centred({ x: clamp(x, left, right), y: clamp(y, top, bottom) }, transform.k);
  }

  private fitting(box: Framing): ZoomTransform {
    const scale = Math.min(this.scaleFor(box), this.lens.closestFit);
    const { x, y } = centreOf(box);
    const { left, right } = this.window;
    return this.centred({ x: box.flush ? box.left + (right - left) / 2 / scale : x, y }, scale);
  }

  private jump(to: ZoomTransform): void {
    this.goal = undefined;
    this.selection.call(this.behaviour.transform, to);
    clearTimeout(this.resting);
    this.report();
  }

  private glide(wanted: ZoomTransform): void {
    const to = this.onPaper(wanted);
    this.framed = undefined;
    if (wantsStillness()) {
      this.jump(to);
      return;
    }
    this.goal = to;
    this.report(true);
    this.selection
      .transition()
      .duration(GLIDE_MS)
      .ease((t) => 1 - (1 - t) ** 3)
      .call(this.behaviour.transform, to)
      .on("end.rest interrupt.rest cancel.rest", () => {
        if (this.goal !== to) return;
        this.goal = undefined;
        this.report();
      });
  }

  toMap(clientX: number, clientY: number): Point {
    const { left, top } = this.root.getBoundingClientRect();
    return { x: this.now.invertX(clientX - left), y: this.now.invertY(clientY - top) };
  }

  toWindow({ x, y }: Point): Point {
    return { x: this.now.applyX(x), y: this.now.applyY(y) };
  }

  toClient({ x, y }: Point): Point {
    const { left, top } = this.root.getBoundingClientRect();
    return { x: left + this.now.applyX(x), y: top + this.now.applyY(y) };
  }

  get middle(): Point {
    return this.middleOf(this.goal ?? this.now);
  }

  get scale(): number {
    return (this.goal ?? this.now).k;
  }

  centreOn(point: Point): void {
    this.glide(this.centred(point, this.scale));
  }

  /** Shows no bare table beside the paper, if that is wide enough to fill the window. */
  closeUp({ x, y }: Point): void {
    const { readable } = this.lens;
    const { left, right } = this.paper;
    const half = Math.min((this.window.right - this.window.left) / readable, right - left) / 2;
    if (this.scale < readable) this.glide(this.centred({ x: clamp(x, left + half, right - half), y }, readable));
  }

  /** Goes to a point, close enough to read counters. False if the view is there already. */
  visit(point: Point): boolean {
    if (this.scale >= this.lens.readable && distance(this.middle, point) < 1) return false;
    this.glide(this.centred(point, Math.max(this.scale, this.lens.readable)));
    return true;
  }

  fit(box: Framing): void {
    this.glide(this.fitting(box));
    this.framed = box;
  }

  zoomBy(factor: number): void {
    this.glide(this.centred(this.middle, clamp(this.scale * factor, ...this.behaviour.scaleExtent())));
  }

  panBy(across: number, down: number): void {
    const { x, y } = this.middle;
    this.centreOn({ x: x + across / this.scale, y: y + down / this.scale });
  }

  /** `room` is shown around the box, so far as it fits. */
  reveal(box: Box, room = 0): void {
    this.catchUp();
    const scale = Math.min(this.scale, this.scaleFor(box));
    const { left, top, right, bottom } = this.window;
    const [across, down] = [(right - left) / 2 / scale, (bottom - top) / 2 / scale];
    const { x, y } = this.middle;
    const near = meets(box, { left: x - across, top: y - down, right: x + across, bottom: y + down });
    const within = (at: number, low: number, high: number, half: number) => {
      const reach = Math.max(half - room, (high - low) / 2);
      return clamp(at, high - reach, low + reach);
    };
    const to = near
      ? { x: within(x, box.left, box.right, across), y: within(y, box.top, box.bottom, down) }
      : centreOf(box);
    if (scale !== this.scale || Math.hypot(to.x - x, to.y - y) * scale > 1) this.glide(this.centred(to, scale));
  }
}
