import * as Lucide from 'lucide-react';
import type { ReactElement } from 'react';

/** Dialects and commands name icons by these keys, so that they need no React. */
const ICONS: Readonly<Record<string, Lucide.LucideIcon>> = {
  // Roles
  composite: Lucide.GitFork,
  decorator: Lucide.Diamond,
  action: Lucide.Zap,
  task: Lucide.Zap,
  condition: Lucide.Eye,
  reference: Lucide.Network,
  entry: Lucide.House,
  unknown: Lucide.CircleQuestionMark,
  // Node types
  arrow: Lucide.ArrowRight,
  arrows: Lucide.ChevronsRight,
  question: Lucide.Split,
  priority: Lucide.ListOrdered,
  parallel: Lucide.Rows3,
  flag: Lucide.Flag,
  dice: Lucide.Dice5,
  shield: Lucide.Shield,
  swap: Lucide.ArrowLeftRight,
  mute: Lucide.BellOff,
  repeat: Lucide.Repeat,
  retry: Lucide.RotateCw,
  timer: Lucide.Timer,
  snowflake: Lucide.Snowflake,
  equal: Lucide.Equal,
  pencil: Lucide.Pencil,
  hourglass: Lucide.Hourglass,
  thumbUp: Lucide.ThumbsUp,
  thumbDown: Lucide.ThumbsDown,
  infinity: Lucide.Infinity,
  message: Lucide.MessageSquare,
  bug: Lucide.Bug,
  keyboard: Lucide.Keyboard,
  signpost: Lucide.Signpost,
  gauge: Lucide.Gauge,
  interval: Lucide.TimerReset,
  items: Lucide.ListEnd,
  ear: Lucide.Ear,
  megaphone: Lucide.Megaphone,
  // Statuses and marks
  running: Lucide.Play,
  succeeded: Lucide.Check,
  failed: Lucide.X,
  idle: Lucide.Minus,
  halted: Lucide.Ban,
  skipped: Lucide.Redo,
  unwatched: Lucide.CircleQuestionMark,
  error: Lucide.OctagonAlert,
  warning: Lucide.TriangleAlert,
  comment: Lucide.MessageSquareText,
  breakpoint: Lucide.CircleDot,
  moved: Lucide.ArrowUpDown,
  // Commands
  compare: Lucide.Diff,
  play: Lucide.Play,
  pause: Lucide.Pause,
  stepTick: Lucide.SkipForward,
  stepNode: Lucide.StepForward,
  stepBack: Lucide.StepBack,
  reset: Lucide.RotateCcw,
  undo: Lucide.Undo2,
  redo: Lucide.Redo2,
  menu: Lucide.Menu,
  open: Lucide.FolderOpen,
  file: Lucide.FilePlus,
  save: Lucide.Save,
  download: Lucide.Download,
  trash: Lucide.Trash2,
  plus: Lucide.Plus,
  close: Lucide.X,
  search: Lucide.Search,
  tidy: Lucide.WandSparkles,
  fit: Lucide.Maximize,
  zoomIn: Lucide.ZoomIn,
  zoomOut: Lucide.ZoomOut,
  unlink: Lucide.Unlink,
  chevronRight: Lucide.ChevronRight,
  chevronDown: Lucide.ChevronDown,
  chevronUp: Lucide.ChevronUp,
  help: Lucide.CircleQuestionMark,
  manual: Lucide.BookOpen,
  panelLeft: Lucide.PanelLeft,
  panelRight: Lucide.PanelRight,
  panelBottom: Lucide.PanelBottom,
  theme: Lucide.SunMoon,
  history: Lucide.History,
  image: Lucide.Image,
  copy: Lucide.Copy,
  cut: Lucide.Scissors,
  paste: Lucide.ClipboardPaste,
  duplicate: Lucide.CopyPlus,
  child: Lucide.CornerDownRight,
  sibling: Lucide.ListPlus,
  wrap: Lucide.Brackets,
  replace: Lucide.Replace,
  disable: Lucide.EyeOff,
  extract: Lucide.PackagePlus,
  fold: Lucide.FoldVertical,
  note: Lucide.StickyNote,
  map: Lucide.Map,
  command: Lucide.Command,
  key: Lucide.KeyRound,
  live: Lucide.Radio,
  agent: Lucide.User,
  push: Lucide.Upload,
  over: Lucide.RedoDot,
  overBack: Lucide.UndoDot,
  out: Lucide.CornerRightUp,
  outBack: Lucide.CornerLeftUp,
  rewind: Lucide.Rewind,
  end: Lucide.ArrowRightToLine,
  previousChange: Lucide.ChevronFirst,
  nextChange: Lucide.ChevronLast,
  forceSuccess: Lucide.CircleCheck,
  forceFailure: Lucide.CircleX,
  follow: Lucide.LocateFixed,
  statistics: Lucide.ChartNoAxesColumn,
  route: Lucide.Route,
  explore: Lucide.Compass,
  cover: Lucide.ListChecks,
  test: Lucide.FlaskConical,
  world: Lucide.Gamepad2,
  character: Lucide.UserPlus,
  waypoint: Lucide.MapPin,
  wall: Lucide.BrickWall,
  settings: Lucide.Settings2,
  examples: Lucide.LayoutGrid,
  script: Lucide.FileCode,
};

export function Icon({ name, size = 15 }: { name: string; size?: number }): ReactElement {
  const Shape = ICONS[name] ?? Lucide.Box;
  return <Shape size={size} aria-hidden className="icon" />;
}

interface SignProps {
  /** A status or a severity, which gives both the icon and its colour. */
  name: string;
  size?: number;
  label?: string;
  title?: string;
}

/** An icon that carries meaning, and so is announced by screen readers. */
export function Sign({ name, size = 14, label = name, title }: SignProps): ReactElement {
  return (
    <span className={`sign ${name}`} role="img" aria-label={label} title={title}>
      <Icon name={name} size={size} />
    </span>
  );
}
