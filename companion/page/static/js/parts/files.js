// Photos and downloads that the referee keeps. They come through the transport, like everything else.

import { addressOf, getFile } from "../core/api.js";
import { h } from "../core/dom.js";
import { icon } from "./icons.js";
import { openSheet } from "./sheet.js";
import { toast } from "./toast.js";

// iOS asks before it saves, and reads the file only once the person has answered.
const KEEP_DOWNLOAD_MS = 120_000;

/** @param {string} path */
export function storedPhotoButton(path) {
  const view = () => h("img.stored-photo", { src: addressOf(path), alt: "The grid as it was photographed" });
  const onclick = () => openSheet({ title: "Photo", view, tall: true, onclose: undefined });
  return h("button.button.small", { type: "button", onclick }, "Photo");
}

/**
 * @param {string} path
 * @param {string | null} fileName Null for the name that the referee gives it.
 * @param {string} label
 */
export function downloadLink(path, fileName, label) {
  /** @param {Event} event */
  function onclick(event) {
    event.preventDefault();
    getFile(path).then(
      (file) => save(file, fileName ?? file.name),
      (failure) => toast(failure.message),
    );
  }
  return h("a.button", { href: "#", download: fileName ?? true, onclick }, icon("download"), label);
}

/**
 * @param {Blob} file
 * @param {string} name
 */
function save(file, name) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_DOWNLOAD_MS);
}
