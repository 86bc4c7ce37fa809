// Hands a file to the user. The site's own page uses this too, so it imports nothing.

// On an iPad's or iPhone's home screen, a download does nothing or leaves no way back.
export const mustShare = () => Boolean(navigator.standalone && navigator.maxTouchPoints > 1 && navigator.share);

export async function fileIn(response) {
  const name = response.headers.get("Content-Disposition").match(/filename="?([^";]+)/)[1];
  return new File([await response.arrayBuffer()], name, { type: response.headers.get("Content-Type").split(";")[0] });
}

// Resolves to "saved", to "cancelled", or to "offered": a browser does not tell how a download ends.
// `tapAgain` resolves after a further tap, or to null if there will be none.
export async function saveFile(file, tapAgain) {
  if (!mustShare()) {
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return "offered";
  }
  try {
    await navigator.share({ files: [file] });
    return "saved";
  } catch (error) {
    if (error.name === "AbortError") return "cancelled";
    // Sharing is allowed only for a moment after a tap, and making the file may have taken longer.
    if (error.name !== "NotAllowedError") throw error;
    return (await tapAgain()) ? saveFile(file, tapAgain) : "cancelled";
  }
}
