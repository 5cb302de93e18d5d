import { h } from "../../lib/preact/preact.js";
import { imageURL } from "../../core/api.js";
import { useQuery } from "../../core/document.js";
import { useStore } from "../../core/store.js";
import { Problems } from "../../ui/problems.js";

/** @import { View, ViewProps } from "../../core/views.js" */

/**
 * What `copra render` and `copra show` give, for a file of any kind.
 * @param {ViewProps} props
 */
function PreviewView({ doc }) {
  const { data, problems } = useQuery(doc, "show");
  const { revision } = useStore(doc.state);
  return h(
    "div",
    { class: "preview" },
    data?.drawable && h("div", { class: "preview-picture checkered" }, h("img", { src: imageURL("picture", doc.name, { revision }), alt: `Preview of ${doc.name}` })),
    h("div", { class: "preview-facts", tabIndex: 0 }, h(Problems, { problems }), h("pre", null, data?.text)),
  );
}

/** @type {View} */
export default { id: "preview", title: "Summary", rank: 80, accepts: (file) => file.kind !== "" && !["effect", "plist"].includes(file.kind), component: PreviewView };
