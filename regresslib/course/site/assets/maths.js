// MathJax, as in JupyterLab. It sees only what the Markdown marked as maths, so dollar signs in a
// table or a readout stay text.
window.MathJax = {
  startup: { elements: [".math"] },
  tex: { packages: { "[-]": ["noundefined", "noerrors", "require", "autoload", "html"] } },
  svg: { fontCache: "local" },
  options: { enableMenu: false },
};
