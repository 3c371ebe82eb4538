// Label a project's calls into libraries for benchmarks/libraries.py, with its own TypeScript.
// Usage: node benchmarks/typescript_calls.cjs PROJECT > labels.jsonl
const path = require("node:path");

const root = path.resolve(process.argv[2]);
const ts = require(require.resolve("typescript", { paths: [root] }));
const configPath = path.join(root, "tsconfig.json");
const { config } = ts.readConfigFile(configPath, ts.sys.readFile);
const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, root, {}, configPath);
const program = ts.createProgram(fileNames, options);
const checker = program.getTypeChecker();

const isInstalled = (file) => file.fileName.includes("/node_modules/");
const placeOf = (node) => node.getSourceFile().getLineAndCharacterOfPosition(node.getStart());

// The name that a call, a `new`, a tagged template or a JSX element calls.
function calledName(node) {
  const isCall = ts.isCallExpression(node) || ts.isNewExpression(node);
  const callee = isCall ? node.expression : ts.isJsxOpeningLikeElement(node) ? node.tagName : node.tag;
  if (!callee) return undefined;
  if (ts.isPropertyAccessExpression(callee)) return callee.name;
  const isHtml = ts.isJsxOpeningLikeElement(node) && /^[a-z]/.test(callee.getText());
  return ts.isIdentifier(callee) && !isHtml ? callee : undefined;
}

function declarationsOf(name) {
  const symbol = checker.getSymbolAtLocation(name);
  const isAlias = symbol && symbol.flags & ts.SymbolFlags.Alias;
  return (isAlias ? checker.getAliasedSymbol(symbol) : symbol)?.declarations ?? [];
}

function isGlobal(node) {
  if (ts.isSourceFile(node)) return !ts.isExternalModule(node);
  if (ts.isModuleDeclaration(node) && ts.isStringLiteral(node.name)) return false;
  return ts.isGlobalScopeAugmentation(node) || isGlobal(node.parent);
}

// The `expect` of `expect(a).not.toBe`.
function startOfChain(name) {
  let node = name.parent.name === name ? name.parent : name;
  while (ts.isPropertyAccessExpression(node) || ts.isCallExpression(node)) node = node.expression;
  return node;
}

function groupOf(name, declaration) {
  const start = declarationsOf(startOfChain(name)).filter((each) => isInstalled(each.getSourceFile()));
  if ([declaration, ...start].some(isGlobal)) return "globals";
  return declaration.getSourceFile().fileName.includes("/@types/node/") ? "Node" : "third party";
}

function visit(node) {
  const name = calledName(node);
  const declarations = name ? declarationsOf(name) : [];
  const files = declarations.map((each) => each.getSourceFile());
  if (files.length && files.every(isInstalled) && !files.some(program.isSourceFileDefaultLibrary)) {
    const { line, character } = placeOf(name);
    const site = {
      path: path.relative(root, node.getSourceFile().fileName).split(path.sep).join("/"),
      line: line + 1,
      column: character + 1,
      name: name.getText(),
      group: groupOf(name, declarations[0]),
      wanted: declarations.map((each, n) => [files[n].fileName, placeOf(each.name ?? each).line + 1]),
    };
    console.log(JSON.stringify(site));
  }
  ts.forEachChild(node, visit);
}

program.getSourceFiles().filter((file) => !isInstalled(file)).forEach(visit);
