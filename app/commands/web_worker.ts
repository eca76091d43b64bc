// A thread of `web`, which does the server's slow work on the user's store.
import { LocalStore } from "../store/local_store.ts";
import { answerCalls } from "../web/store_threads.ts";

answerCalls(new LocalStore());
