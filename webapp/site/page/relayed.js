// The other end of the service worker's channels.

export const HOME = new URL(".", import.meta.url);
let queue = Promise.resolve();

export const described = ({ name, message }) => ({ name, message });

// A worker does one job at a time, in order. One that fails stops the app.
export function inTurn(job) {
  queue = queue.then(job).catch((error) => postMessage({ failure: described(error) }));
}

export function answerEach(name, respond) {
  const channel = new BroadcastChannel(`${HOME}${name}`);
  channel.onmessage = ({ data: request }) => {
    if (request.id) inTurn(async () => channel.postMessage({ answers: request.id, ...(await respond(request)) }));
  };
}

// Past the service worker, which a browser removes along with the storage.
export function getFromApp(path) {
  const [channel, id] = [new BroadcastChannel(`${HOME}app`), crypto.randomUUID()];
  channel.postMessage({ id, method: "GET", url: `${HOME}app/${path}`, headers: [], body: new Uint8Array() });
  return new Promise((resolve) => {
    channel.onmessage = ({ data: { answers, body, status, headers } }) => {
      if (answers !== id) return;
      channel.close();
      resolve(new Response(body, { status, headers }));
    };
  });
}
