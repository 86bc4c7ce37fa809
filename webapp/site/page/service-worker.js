// Serves the installed files, and relays the other requests to the workers of the open page.
// A browser stops this whenever it is idle, so it holds nothing. A browser also renews it without asking,
// so it must go on working with the pages of every earlier release.

const HOME = self.registration.scope;
const NO_BODY = [204, 205, 304];
// Lets Chromium's workers share memory. The headers that all browsers know for this leave WebKit's frame blank.
const ISOLATION = ["Document-Isolation-Policy", "isolate-and-require-corp"];
const STATIC = /^app\/_\/static-\w+/;
const KEEP = ["Cache-Control", "max-age=86400"];
const waiting = new Map();
const channels = { app: channel("app"), tasks: channel("tasks") };

function channel(name) {
  const opened = new BroadcastChannel(`${HOME}${name}`);
  opened.onmessage = ({ data }) => waiting.get(data.answers)?.(data);
  return opened;
}

function isolated({ body, status, headers }, ...more) {
  return new Response(NO_BODY.includes(status) ? null : body, { status, headers: [...headers, ISOLATION, ...more] });
}

async function relay(request, to) {
  const { method, url } = request;
  const id = crypto.randomUUID();
  const message = { id, method, url, headers: [...request.headers], body: new Uint8Array(await request.arrayBuffer()) };
  const { status, headers, body } = await new Promise((resolve) => {
    waiting.set(id, resolve);
    to.postMessage(message);
  });
  waiting.delete(id);
  const location = new Headers(headers).get("Location");
  if (location) return Response.redirect(new URL(location, url), status);
  return isolated({ body, status, headers });
}

// The oldest cache answers first, and that is the installed release.
async function file(request, name, ...headers) {
  const installed = await caches.match(HOME + name);
  if (!installed) return fetch(request);
  const range = request.headers.get("Range")?.match(/^bytes=(\d+)-(\d*)$/);
  return isolated(range ? await part(installed, range) : installed, ...headers);
}

// Safari plays a video only from such parts.
async function part(whole, [, from, to]) {
  const data = await whole.arrayBuffer();
  const body = data.slice(Number(from), to ? Number(to) + 1 : undefined);
  const range = `bytes ${from}-${Number(from) + body.byteLength - 1}/${data.byteLength}`;
  return { body, status: 206, headers: [["Content-Type", whole.headers.get("Content-Type")], ["Content-Range", range]] };
}

async function answer(request) {
  const name = new URL(request.url).pathname.slice(new URL(HOME).pathname.length);
  const [first] = name.split("/");
  if (STATIC.test(name)) return file(request, name.replace(STATIC, "app/_/static"), KEEP);
  if (!Object.hasOwn(channels, first)) return file(request, name || "index.html");
  // A page of the app lives only inside the page that runs Python.
  if (request.destination === "document") return Response.redirect(`${HOME}#${request.url.slice(HOME.length)}`);
  return relay(request, channels[first]);
}

addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(HOME)) event.respondWith(answer(event.request));
});
