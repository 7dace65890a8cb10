// What lasts through paging, Back and a reload: the view in the address, and the fingerprint in the tab.

/** The part of the address after `#`, which is sent to no server. */
const viewInAddress = () => new URLSearchParams(location.hash.slice(1));

/** @param {Record<string, string>} changes  an empty value is taken out */
function addressWith(changes) {
  const view = viewInAddress();
  for (const [name, value] of Object.entries(changes)) value ? view.set(name, value) : view.delete(name);
  return Object.assign(new URL(location.href), { hash: String(view) });
}

/** @param {Record<string, string>} changes */
const remember = (changes) => ifAllowed(() => history.replaceState(null, "", addressWith(changes)));

/** The page of a long job that begins at an entry. @param {number} from @param {number} [entry]  the one to open */
function pageAddress(from, entry) {
  const address = addressWith({ entry: entry ? String(entry) : "" });
  from > 1 ? address.searchParams.set("from", String(from)) : address.searchParams.delete("from");
  return address.href;
}

/** Leads anyone to a call, whichever page it is on for them. @param {number} entry */
function callAddress(entry) {
  const address = Object.assign(new URL(location.href), { hash: `entry=${entry}` });
  address.searchParams.delete("from");
  return address.href;
}

/**
 * Never in the address: a link must not be able to bring its own trust. Each job has its own, but in a
 * console the jobs of one store share theirs.
 * @param {Setting} setting
 */
const fingerprintKey = ({ menu }) => `aer1-fingerprint ${menu ? location.pathname.replace(/[^/]*$/, "") : location.pathname}`;

/** @param {Setting} setting */
const keptFingerprints = (setting) => ifAllowed(() => sessionStorage.getItem(fingerprintKey(setting))) ?? "";

/** @param {Setting} setting @param {string} pasted */
const keepFingerprints = (setting, pasted) => ifAllowed(() => sessionStorage.setItem(fingerprintKey(setting), pasted));

/** A browser may deny storage and history to a page, which then only forgets. @template T @param {() => T} use */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
