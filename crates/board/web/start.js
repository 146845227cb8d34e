// Starts the page, or says why this browser cannot. It is ES5, so that any browser runs it.

(function () {
  /** @type {Record<string, boolean>} */
  var NEEDS = {
    modules: 'noModule' in document.createElement('script'),
    dialogs: 'HTMLDialogElement' in window,
    'Web Locks': 'locks' in navigator,
    'compression streams': 'DecompressionStream' in window,
    'text streams': 'TextDecoderStream' in window,
    structuredClone: 'structuredClone' in window,
    'container queries': 'CSS' in window && CSS.supports('container-type', 'inline-size'),
    'viewport units': 'CSS' in window && CSS.supports('height', '1svh'),
  };
  var lacking = Object.keys(NEEDS).filter(function (name) {
    return !NEEDS[name];
  });

  /** @param {string} why */
  function refuse(why) {
    var message = document.createElement('p');
    message.className = 'starting';
    message.setAttribute('role', 'alert');
    message.textContent = why + ' Anything that you saved is kept.';
    document.getElementsByTagName('main')[0].appendChild(message);
  }

  // Browsers withhold some of those features from an address that is not secure.
  if (window.isSecureContext === false) {
    return refuse('Kingmoot works only at an address that starts with https.');
  }
  if (lacking.length > 0) {
    var cure = 'Kingmoot needs Safari 16.4, Chrome 109 or Firefox 115, or later.';
    return refuse('This browser lacks ' + lacking.join(', ') + '. ' + cure);
  }
  var main = document.createElement('script');
  main.type = 'module';
  main.src = /** @type {HTMLLinkElement} */ (document.getElementById('main-script')).href;
  main.onerror = function () {
    refuse('Part of the page did not arrive. Check your connection, and reload.');
  };
  document.head.appendChild(main);
})();
