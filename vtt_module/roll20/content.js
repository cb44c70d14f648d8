// A content script cannot be a module, but it can import one.
import(chrome.runtime.getURL("roll20/tab.js"));
