import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { LessonPage } from "../api/types";

export type Turning = "next" | "back" | "reset" | "restart";

export interface Lesson {
  page: LessonPage;
  turn(how: Turning): void;
}

export const LessonContext = createContext<Lesson | null>(null);

/** Null in a real game. */
export const useLesson = (): Lesson | null => useContext(LessonContext);
