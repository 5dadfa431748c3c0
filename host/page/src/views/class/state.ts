// The class as the teacher's page has it. Without `--class`, and on a pupil's page, it stays undefined.

import type { ClassOrder } from "../../api";
import { order, topic } from "../../server";

export const classState = topic("class");
export const queue = topic("queue");

export const tell = (request: ClassOrder) => order("class", request);
