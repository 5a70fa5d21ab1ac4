// Which of a folder's XML files are BehaviorTree.CPP's. Many others begin with <root> too.
import type { FolderRules } from '../../../model/dialect.ts';
import { hasExtension } from '../../../model/manifest.ts';
import { XML_FILES } from '../manifest.ts';

const SIGN =
  /<(Behaviou?rTree|TreeNodesModel)[\s/>]|<root\s[^<>]*\b(BTCPP_format|main_tree_to_execute)\b|<root>\s*<include\s+(path|ros_pkg)=/i;
/** Such as a plugin's description, which may quote a tree. */
const OTHER_TOP = /^\s*(<\?[^>]*>\s*)*<(package|launch|library|class_libraries|testsuites?|doc|doxygen)[\s>]/;

export const folder: FolderRules = {
  wants: (path) => hasExtension(path, XML_FILES),
  isTreeFile: ({ name, text }) => /\.btproj$/i.test(name) || (SIGN.test(text) && !OTHER_TOP.test(text)),
};
