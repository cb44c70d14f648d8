/**
 * @param {number} ms
 * @returns {Promise<undefined>}
 */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
