// Starts `fastloop lsp`, which does all the work, colours included.

import { ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

export async function activate(context: ExtensionContext): Promise<void> {
  const command: string = workspace.getConfiguration("fastloop").get("command", "fastloop");
  const documentSelector = [{ scheme: "file", language: "fastloop" }];
  const client = new LanguageClient("fastloop", { command, args: ["lsp"] }, { documentSelector });
  context.subscriptions.push(client);
  try {
    await client.start();
  } catch {
    void window.showErrorMessage(`Could not start "${command}". Install fastloop, or set fastloop.command to its path.`);
  }
}
