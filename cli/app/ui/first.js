// Picks the language, and says so if the browser is too old for the app. It is not a module, and in the plainest
// JavaScript, so that it runs before the app and where the app cannot.
(function () {
  var root = document.documentElement;
  var words = JSON.parse(/** @type {HTMLElement} */ (document.getElementById("words")).textContent || "");
  var asked = (/[?&]lang=([a-z]+)/.exec(location.search) || [])[1];
  try {
    if (words[asked]) localStorage.setItem("crew:language", asked);
    else asked = localStorage.getItem("crew:language") || "";
  } catch (error) {
    void error; // without a store, the choice lasts as long as the address
  }
  var wanted = [asked || ""].concat(navigator.languages || []).map(function (name) {
    return name.split("-")[0];
  });
  root.lang =
    wanted.filter(function (code) {
      return Object.keys(words).indexOf(code) >= 0;
    })[0] || root.lang;

  if (!(window.CompressionStream && CSS.supports("selector(:has(a))") && CSS.supports("grid-template-rows: subgrid"))) {
    root.className = "too-old";
    /** @type {HTMLElement} */ (document.getElementById("too-old")).textContent = words[root.lang]["app.too-old"];
  }
})();
