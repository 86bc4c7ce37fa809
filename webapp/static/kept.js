// Values that outlive a reload. Where the browser refuses storage, they last as long as the page.
const memory = new Map();

export function keep(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
    memory.delete(name);
  } catch {
    forget(name);
    memory.set(name, value);
  }
}

export const outlivesPage = (name) => !memory.has(name);

export function kept(name) {
  try {
    return memory.get(name) ?? JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

export function forget(name) {
  memory.delete(name);
  try {
    localStorage.removeItem(name);
  } catch {}
}

export function keptNames(prefix) {
  const names = [...memory.keys()];
  try {
    names.push(...Object.keys(localStorage));
  } catch {}
  return names.filter((name) => name.startsWith(prefix)).sort();
}
