import { expect, type Page } from "@playwright/test";
import type { Animation, Routes } from "../src/api";
import { test } from "./demo";

async function post<Path extends keyof Routes>(page: Page, path: Path, data: Routes[Path]["request"]) {
  const response = await page.request.post(new URL(`/api/${path}`, page.url()).href, { data });
  return (await response.json()) as Routes[Path]["reply"];
}

/** What Scramble and then Solve give. */
async function scrambleAndSolve(page: Page, size: number) {
  const setup = await post(page, "scramble", { size });
  const { film } = await post(page, "film", { size, setup });
  return { setup, solution: await post(page, "solve", { facelets: film.start, method: "robot" }) };
}

/** Each phase's caption, and the cube that it leaves. */
const endings = ({ chapters, turns }: Animation) =>
  chapters.map(({ caption }, at) => ({
    caption,
    cube: turns[(chapters[at + 1]?.from ?? turns.length) - 1]?.after ?? "",
  }));

const faces = (cube: string) => cube.match(new RegExp(`.{${cube.length / 6}}`, "g")) ?? [];

/** Whether some two opposite faces show only each other's colours. */
const isRightWayUp = (cube: string) =>
  [0, 1, 2].some((axis) => new Set(`${faces(cube)[axis]}${faces(cube)[axis + 3]}`).size <= 2);

/** Whether each face has one colour, but for so many rows at its rim. */
function hasCentres(cube: string, size: number, rim: number): boolean {
  const isInside = (line: number) => line >= rim && line < size - rim;
  const inside = (face: string) =>
    [...face].filter((_, at) => isInside(at % size) && isInside(Math.floor(at / size)));
  return faces(cube).every((face) => new Set(inside(face)).size === 1);
}

test("a scrambled 3x3x3 is searched in two phases, whose captions are true", async ({ demo, page }) => {
  await demo("#cube");
  const captions = new Set<string>();
  for (let round = 0; round < 12; round++) {
    const { setup, solution } = await scrambleAndSolve(page, 3);
    const backwards = solution.turns.map(({ face }) => face).reverse();
    expect(backwards.join("")).not.toBe(setup.replace(/[^A-Z]/g, ""));
    const phases = endings(solution);
    expect(phases).toHaveLength(2);
    for (const { caption, cube } of phases) {
      captions.add(caption);
      if (caption.startsWith("Turn every corner and edge the right way up"))
        expect(isRightWayUp(cube)).toBe(true);
    }
  }
  expect(captions.size, "solutions were found both forwards and backwards").toBeGreaterThan(3);
});

test("the captions of a 6x6x6 and a 7x7x7 differ, and say truly which centres are finished", async ({
  demo,
  page,
}) => {
  await demo("#cube");
  for (const size of [6, 7]) {
    const phases = endings((await scrambleAndSolve(page, size)).solution);
    expect(new Set(phases.map(({ caption }) => caption)).size).toBe(phases.length);
    const finishing = phases.filter(({ caption }) => caption.includes("finish"));
    expect(finishing.map(({ caption }) => caption.split("finish ")[1])).toEqual([
      "the inner centres",
      "the centres",
    ]);
    expect(finishing.map(({ cube }, at) => hasCentres(cube, size, 2 - at))).toEqual([true, true]);
  }
});
