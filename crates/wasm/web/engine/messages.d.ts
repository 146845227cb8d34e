/** A line of the service's table of requests. */
type Route = {
  number: number;
  method: string;
  path: string;
  isJob: boolean;
  folders: string[];
  writes: boolean;
};

/** What the page asks of a worker. With no route, it asks for the table of routes. */
type Order = { route?: Route; argument?: string; body?: string | Blob; lifeline?: string };

/** What a worker answers: any lines of a stream, and then one of the others. */
type News =
  { line: string } | { json: string | undefined } | { refusal: string } | { failure: Error };

/** Only workers have it. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}
