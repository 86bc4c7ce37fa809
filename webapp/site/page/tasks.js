// The worker that decodes and encodes pictures and runs the networks, while Python waits.
import { answering } from "./mailbox.js";
import { HOME } from "./relayed.js";

const BEHIND_TRANSPARENCY = "#808080";
const ARRAYS = { uint8: Uint8Array, float32: Float32Array };
let runtime;
let last;

class Unreadable extends Error {}

async function loadRuntime(models) {
  const ort = await import("./reader/ort.wasm.bundle.min.mjs");
  const sessions = {};
  for (const name of models) sessions[name.split("/").at(-1)] = await ort.InferenceSession.create(new URL(name, HOME).href);
  return { ort, sessions };
}

const loaded = () => runtime ?? Promise.reject(new Error("the reader has not been downloaded yet"));

// One photo is asked about several times in a row.
async function bitmap(file) {
  if (last && indexedDB.cmp(last.file, file) === 0) return last.image;
  const image = await createImageBitmap(new Blob([file])).catch(() => Promise.reject(new Unreadable()));
  last?.image.close();
  last = { file, image };
  return image;
}

const canvas = (width, height) => new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });

async function drawn(file, width, height) {
  const context = Object.assign(canvas(width, height), { fillStyle: BEHIND_TRANSPARENCY, imageSmoothingQuality: "high" });
  context.fillRect(0, 0, width, height);
  context.drawImage(await bitmap(file), 0, 0, width, height);
  return context;
}

async function jpeg(context, quality) {
  const blob = await context.canvas.convertToBlob({ type: "image/jpeg", quality: quality / 100 });
  return { body: new Uint8Array(await blob.arrayBuffer()) };
}

function copyColours(from, fromStep, to, toStep) {
  for (let source = 0, target = 0; source < from.length; source += fromStep, target += toStep) {
    to[target] = from[source];
    to[target + 1] = from[source + 1];
    to[target + 2] = from[source + 2];
  }
  return to;
}

const tasks = {
  async measure(file) {
    const { width, height } = await bitmap(file);
    return { size: [width, height] };
  },
  async decode(file, { width, height }) {
    const { data } = (await drawn(file, width, height)).getImageData(0, 0, width, height);
    return { body: copyColours(data, 4, new Uint8Array(width * height * 3), 3) };
  },
  shrink: async (file, { width, height, quality }) => jpeg(await drawn(file, width, height), quality),
  encode(pixels, { width, height, quality }) {
    const [context, image] = [canvas(width, height), new ImageData(width, height)];
    copyColours(pixels, 3, image.data.fill(255), 4);
    context.putImageData(image, 0, 0);
    return jpeg(context, quality);
  },
  async run(data, { model, inputs }) {
    const { ort, sessions } = await loaded();
    const feeds = {};
    let start = 0;
    for (const [name, type, shape, bytes] of inputs) {
      feeds[name] = new ort.Tensor(type, new ARRAYS[type](data.buffer.slice(start, (start += bytes))), shape);
    }
    const { dims, data: values } = (await sessions[model].run(feeds))[sessions[model].outputNames[0]];
    return { shape: dims, body: new Uint8Array(values.buffer, values.byteOffset, values.byteLength) };
  },
};

async function respond(task, details, data) {
  try {
    return await tasks[task](data, details);
  } catch (error) {
    return error instanceof Unreadable ? { unreadable: true } : { failure: String(error) };
  }
}

onmessage = ({ data: { mailbox, models } }) => {
  if (mailbox) return answering(mailbox, respond);
  (runtime = loadRuntime(models)).then(() => "ready", () => "failed").then((reader) => postMessage({ reader }));
};
postMessage({ ready: true });
