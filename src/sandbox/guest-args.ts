import boot from "./guest/boot.py?raw";
import channel from "./guest/channel.py?raw";
import files from "./guest/files.py?raw";
import load from "./guest/load.py?raw";
import main from "./guest/main.py?raw";
import processes from "./guest/processes.py?raw";
import tunnels from "./guest/tunnels.py?raw";
import workspace from "./guest/workspace.py?raw";

const modules = Object.entries({ channel, files, load, main, processes, tunnels, workspace });

/** The arguments that turn any Python 3.9 or later into the guest. */
export const guestArgs = ["-I", "-S", "-X", "utf8", "-c", boot, ...modules.flat()];
