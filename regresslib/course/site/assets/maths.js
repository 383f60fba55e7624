// MathJax, as in JupyterLab. It sees only what the Markdown marked as maths, so dollar signs in a
// table or a readout stay text.
window.MathJax = {
  startup: {
    elements: [".math"],
    // What is too wide even in pieces may shrink, but not past reading. After that it scrolls.
    pageReady: () =>
      MathJax.startup.defaultPageReady().then(() => {
        for (const svg of document.querySelectorAll(".math mjx-container > svg[width$=ex]"))
          svg.style.minWidth = `${0.7 * parseFloat(svg.getAttribute("width"))}ex`;
      }),
  },
  tex: { packages: { "[-]": ["noundefined", "noerrors", "require", "autoload", "html"] } },
  svg: { fontCache: "local" },
  options: { enableMenu: false },
};
