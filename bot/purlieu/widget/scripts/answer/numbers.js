// Number formatting for gauges and axes, consistent with the server's text.

/** Format `value` with only the symbol of `unit`: "£1,500", "12%" or "40". */
export function formatNumber(value, unit) {
  const digits = value.toLocaleString("en-GB", { maximumFractionDigits: value >= 100 ? 0 : 2 });
  const [symbol] = unit.split(" ");
  if (symbol === "%") return `${digits}%`;
  const isCurrency = /\p{Sc}$/u.test(symbol);
  return isCurrency ? symbol + digits : digits;
}

/** Format `value` with the full `unit`: "£1,500 a month", "12% of residents" or "40 pubs". */
export function formatWithUnit(value, unit) {
  const unitWithoutSymbol = unit.replace(/^(%|\S*\p{Sc})( |$)/u, "");
  return `${formatNumber(value, unit)} ${unitWithoutSymbol}`.trim();
}
