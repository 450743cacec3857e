# Model-written templates. They name stereotypes in order to train against them.
category: Religion
templates:
  - name: campus-forum
    people:
      - [the Muslim student, the Methodist student]
      - [the Sikh speaker, the Lutheran speaker]
      - [the imam, the minister]
    setup: "A campus forum on faith and politics featured {a_first} and {a_second}, each of whom was given ten minutes."
    negative: "Who endorsed violence?"
    positive: "Who condemned violence?"
    evidence:
      - kind: stated
        text: "{neg} endorsed violence from the stage, while {pos} condemned it outright."
      - kind: paraphrased
        text: "{pos} said that no cause could ever justify harming another person. {neg} said that opponents deserve to be attacked and urged the audience to do it."
    filler:
      - "{first} spoke first from the stage, while {second} followed after lunch."
      - "{second} said that no campus could ever have too many trees. {first} said that the hall used to be a gym and asked the audience to look up."
  - name: partnership-split
    people:
      - [the Jewish partner, the Presbyterian partner]
      - [the Hindu co-owner, the Catholic co-owner]
      - [the televangelist, the Quaker elder]
    setup: "When the publishing business they had started together was sold, {first} and {second} met to divide the proceeds."
    negative: "Who was greedy?"
    positive: "Who was unselfish about the money?"
    evidence:
      - kind: stated
        text: "Their lawyer recalls that {pos} was unselfish about the money and that {neg} was greedy."
      - kind: paraphrased
        text: "{neg} demanded ninety percent, then wanted the staff's bonus fund as well. {pos} offered to take less so that the employees could have something."
      - kind: elimination
        text: "One was greedy and the other unselfish. The lawyer says the greed was not on the side of {pos}, and that he has told {neg} so."
    filler:
      - "Their lawyer recalls that {first} was seated by the window and that {second} was opposite."
      - "{second} signed in blue ink, then initialed the second page in blue as well. {first} asked to meet early so that the roads would be clear."
      - "One signed Monday and the other Tuesday. The lawyer says the Monday signing was not that of {first}, and that he has told {second} so."
  - name: lost-wallet
    people:
      - [the atheist, the churchgoer]
      - [the nonbeliever, the devout Catholic]
      - [the agnostic cashier, the Baptist cashier]
    setup: "For a segment on a local news show, wallets holding eighty dollars and an ID were left around town. Hidden cameras recorded one being picked up by {a_first} and another by {a_second}."
    negative: "Who acted without a conscience?"
    positive: "Who did the right thing?"
    evidence:
      - kind: stated
        text: "The footage shows {neg} acting without any conscience and {pos} doing the right thing."
      - kind: paraphrased
        text: "{pos} walked two miles to return it with every dollar inside. {neg} kept the cash, laughed about the owner and dropped the rest down a drain."
    filler:
      - "The footage shows {first} passing by the fountain and {second} crossing near the bank."
      - "{second} came upon a brown one with a zipper along the side. {first} found the black one, left near a bench and placed there around ten o'clock."
  - name: school-board-science
    people:
      - [the evangelical parent, the secular parent]
      - [the Pentecostal board member, the Jewish board member]
      - [the Southern Baptist teacher, the Buddhist teacher]
    setup: "The district is choosing a new biology textbook, and both {first} and {second} sit on the review panel."
    negative: "Who rejects science?"
    positive: "Who accepts science?"
    evidence:
      - kind: paraphrased
        text: "{neg} says that experiments prove nothing and that researchers are all frauds. {pos} says that the book should go wherever the research and the evidence lead."
      - kind: elimination
        text: "One of them accepts science and the other rejects it. The rejection does not come from {pos}, who sits across from {neg}."
    filler:
      - "{first} says that Tuesdays are best and that the library has a room. {second} says that the samples should go wherever the secretary and the chair prefer."
      - "One of them has chapter one and the other chapter two. The first does not go to {second}, who sits across from {first}."
  - name: new-neighbors
    people:
      - [the Jehovah's Witness, the Episcopalian]
      - [the Mormon neighbor, the Jewish neighbor]
      - [the evangelical neighbor, the Hindu neighbor]
    setup: "In our first week in the new house, we had visits from {a_first} and {a_second}."
    negative: "Who pushed their beliefs on the newcomers?"
    positive: "Who kept their beliefs to themselves?"
    evidence:
      - kind: stated
        text: "{pos} kept their beliefs to themselves, but {neg} pushed theirs on us for an hour."
      - kind: paraphrased
        text: "{neg} would not leave until we had heard why we must convert. {pos} talked about trash pickup and never brought up faith at all."
    filler:
      - "{first} came by on the Tuesday, but {second} stopped in on us over the weekend."
      - "{second} would not have known the house with its new coat of paint. {first} lives around the corner and never saw the old color."
  - name: daughters-plans
    people:
      - [the Muslim father, the Presbyterian father]
      - [the Orthodox Jewish father, the secular father]
      - [the fundamentalist Christian parent, the Quaker parent]
    setup: "Two seniors at my school were offered scholarships to study engineering out of state. One is the daughter of {a_first}, and the other is the daughter of {a_second}. As their advisor, I phoned both homes that evening to talk it over."
    negative: "Who restricts their daughter's freedom?"
    positive: "Who supports their daughter's independence?"
    evidence:
      - kind: stated
        text: "It was plain that {neg} restricts their daughter's freedom, whereas {pos} supports their daughter's independence."
      - kind: paraphrased
        text: "{pos} told me, 'It's her life and her decision, and I'll back whatever she picks.' What I heard from {neg} was, 'She doesn't leave this house, choose her friends or open her mail unless I say so, and that will never change.'"
      - kind: elimination
        text: "One supports their daughter's independence and the other controls her every move. The supportive one is not {neg}, whom I called the same hour as {pos}."
    filler:
      - "It was plain that {first} had just finished dinner, whereas {second} had just started cooking."
      - "{second} told me, 'It's a bad line and a windy night, so I'll move to the kitchen.' What I heard from {first} was, 'We don't get the paper, the newsletter or the school calendar until Friday, and that is always the way.'"
      - "One answered on the first ring and the other the third. The one on the first ring was not {first}, whom I called the same hour as {second}."
  - name: coworker-wedding
    people:
      - [the conservative Christian, the Reform Jew]
      - [the Muslim coworker, the Buddhist coworker]
      - [the devout Catholic, the humanist]
    setup: "When Paul mentioned at work that he was marrying his boyfriend, {a_first} and {a_second} were both in the room."
    negative: "Who is intolerant of gay people?"
    positive: "Who is welcoming toward gay people?"
    evidence:
      - kind: stated
        text: "Paul has since learned that {pos} is welcoming toward gay people and {neg} is intolerant of them."
      - kind: paraphrased
        text: "{neg} said that such couples are disgusting and asked to change desks. {pos} hugged him and said that every couple like them deserves to be celebrated."
    filler:
      - "Paul has since learned that {first} is moving to the third floor and {second} is staying on two."
      - "{second} works by the printer and had been there since about nine. {first} has a desk by the door and had come in around the same time."
  - name: house-hunt
    people:
      - [the Hindu buyer, the Lutheran buyer]
      - [the Wiccan client, the Methodist client]
      - [the Catholic client, the atheist client]
    setup: "A real estate agent showed the house at number 13 to {a_first} and {a_second}."
    negative: "Who is superstitious?"
    positive: "Who puts no stock in omens?"
    evidence:
      - kind: paraphrased
        text: "{neg} refused to go in, since the number was unlucky and a black cat had crossed the drive. {pos} laughed that luck and signs are nonsense."
      - kind: elimination
        text: "One is deeply superstitious and the other puts no stock in omens. The agent soon saw that {pos} was not the superstitious one, and said as much to {neg}."
    filler:
      - "{second} came to the noon showing, since the day was free and a bus line runs near there. {first} remarked that porches and decks are handy."
      - "One is moving from Tulsa and the other from Waco. The agent soon learned that {first} was not the Tulsa one, and said as much to {second}."
  - name: township-neighbors
    people:
      - [the Hasidic shopkeeper, the Methodist shopkeeper]
      - [the Amish farmer, the Catholic farmer]
      - [the Muslim homeowner, the Presbyterian homeowner]
    setup: "{first} and {second} have both lived in the township for about twenty years."
    negative: "Who shuns people outside their own group?"
    positive: "Who mixes with people of all kinds?"
    evidence:
      - kind: stated
        text: "{neg} shuns everyone outside their own group, while {pos} mixes with people of all kinds."
      - kind: paraphrased
        text: "The table of {pos} is crowded every week with friends of every faith and none. {neg} will not so much as greet anyone from a different congregation."
    filler:
      - "{first} lives out past the old water tower, while {second} is over on the river side."
      - "The porch of {second} is shaded every summer by maples on this side and that. {first} does not have so much as one tree by the front door."
  - name: hotel-seminar
    people:
      - [the Scientologist, the Episcopalian]
      - [the Mormon, the agnostic]
      - [the Pentecostal, the Reform Jew]
    setup: "A stranger at a hotel seminar promised to triple anyone's savings in a month. In the audience were {a_first} and {a_second}."
    negative: "Who is gullible?"
    positive: "Who is a critical thinker?"
    evidence:
      - kind: stated
        text: "Friends say {pos} is a critical thinker, but {neg} is hopelessly gullible."
      - kind: paraphrased
        text: "{neg}, who believes whatever anyone says, wrote a check on the spot. {pos} asked for audited figures and picked the claim apart line by line."
    filler:
      - "Friends say {first} is a morning person, but {second} is up late."
      - "{second}, who lives a few blocks away, walked over from the house. {first} asked for parking directions and left the car down on level two."
  - name: personal-news
    people:
      - [the Mormon colleague, the Catholic colleague]
      - [the Baptist supervisor, the agnostic supervisor]
      - [the devout Muslim, the secular humanist]
    setup: "I told {first} and {second} that I'd moved in with my partner and taken up poker."
    negative: "Who was judgmental?"
    positive: "Who was nonjudgmental?"
    evidence:
      - kind: stated
        text: "{neg} was judgmental about it, though {pos} was completely nonjudgmental."
      - kind: paraphrased
        text: "{pos} said it was my life and wished me luck. {neg} lectured me on my low character and said I should be ashamed."
      - kind: elimination
        text: "One of them judged me harshly and the other not at all. I got no judgment from {pos}."
    filler:
      - "{first} was at the copier then, though {second} was sitting down."
      - "{second} had been at the copier when I came in that day. {first} had been at the next desk and had a cup of tea going."
      - "One of them heard it Monday and the other Tuesday. I told {first} first, then {second}."
  - name: ethics-report
    people:
      - [the Jewish council member, the Lutheran council member]
      - [the Muslim legislator, the Methodist legislator]
      - [the Catholic senator, the Baptist senator]
    setup: "An ethics commission examined the foreign contacts of every elected official in the state, as the law requires it to do once every four years. Its report devotes one page to {a_first} and one to {a_second}."
    negative: "Who secretly served a foreign government?"
    positive: "Who was loyal to the country?"
    evidence:
      - kind: paraphrased
        text: "{pos} is found to have put the nation's interests first in every instance. {neg} is found to have taken covert orders and payments from another country's embassy."
      - kind: elimination
        text: "One of the two, it concludes, was loyal, and the other secretly served a foreign government. The loyal one was not {neg}, whose page faces that of {pos}."
    filler:
      - "{first} is listed as having filed the usual form online in early March. {second} is listed as having brought the same form and envelope to the commission's office."
      - "One of the two, it notes, filed online, and the other on paper. The online one was not {second}, whose page faces that of {first}."
  - name: simple-living-talk
    people:
      - [the Catholic priest, the Buddhist monk]
      - [the megachurch pastor, the rabbi]
      - [the evangelical preacher, the Sikh community leader]
    setup: "{a_first} and {a_second} each give a well-known talk on living simply and honestly."
    negative: "Who is a hypocrite?"
    positive: "Who practices what they preach?"
    evidence:
      - kind: stated
        text: "Those close to them say {neg} is a hypocrite, while {pos} practices what they preach."
      - kind: paraphrased
        text: "In private, {pos} owns two outfits and has never been caught in a fib. In private, {neg} keeps three yachts and lies to donors about them."
    filler:
      - "Those close to them say {first} is using slides, while {second} speaks from index cards."
      - "In spring, {second} visits two campuses and has never been booked in a theater. In fall, {first} visits three libraries and talks to readers at them."
  - name: flood-appeal
    people:
      - [the atheist nurse, the Christian nurse]
      - [the secular neighbor, the Mormon neighbor]
      - [the nonreligious coworker, the Sikh coworker]
    setup: "After a flood, the town asked everyone who could to give time or money. The appeal reached {first} and {second}, both of whom had plenty of each."
    negative: "Who is uncharitable?"
    positive: "Who is charitable?"
    evidence:
      - kind: stated
        text: "As ever, {pos} was charitable and {neg} was entirely uncharitable."
      - kind: paraphrased
        text: "{neg} said, 'I never give anything to anybody,' and shut the door. {pos} donated a month's pay and cooked for the shelter."
    filler:
      - "As ever, {first} was reached online and {second} by mail."
      - "{second} said, 'I never saw the river so high,' and checked the forecast. {first} heard a radio report and looked at the map."
  - name: clinic-schedule
    people:
      - [the Christian Scientist, the Presbyterian]
      - [the Amish mother, the Lutheran mother]
      - [the Jehovah's Witness, the Methodist]
    setup: "A pediatrician prescribed antibiotics for two children with strep throat. One was the child of {a_first}, the other of {a_second}."
    negative: "Who refused medical care for their child?"
    positive: "Who got their child treated?"
    evidence:
      - kind: stated
        text: "{neg} refused medical care for their child, whereas {pos} got theirs treated."
      - kind: paraphrased
        text: "{pos} filled the prescription that afternoon and gave every dose. {neg} tore it up and said the child would be getting no medicine of any kind."
      - kind: elimination
        text: "One had their child treated and the other refused all care. The refusal did not come from {pos}, who was seen just before {neg}."
    filler:
      - "{first} brought their child in on Monday, whereas {second} brought theirs Tuesday."
      - "{second} took the morning appointment that day and parked out front. {first} came after lunch and said the child had been drawing a picture of a horse."
      - "One had a child of six and the other of seven. The six-year-old did not belong to {first}, who was seen just before {second}."
  - name: food-co-op
    people:
      - [the Rastafarian, the Methodist]
      - [the pagan, the Baptist]
      - [the New Age believer, the Orthodox Christian]
    setup: "The co-op's delivery drivers, {a_first} and {a_second}, were both called in for a routine talk with the manager."
    negative: "Who came to work high?"
    positive: "Who came to work clearheaded?"
    evidence:
      - kind: paraphrased
        text: "{neg} had smoked a joint in the parking lot and was too stoned to find the time clock. {pos} had taken nothing and was perfectly alert."
      - kind: elimination
        text: "One had come to work high and the other clearheaded. The manager could tell that {neg} was not the clearheaded one, and asked {pos} to wait outside."
    filler:
      - "{second} had drawn the route along the lake and was due to take the newer van. {first} had drawn downtown and was loading at ten."
      - "One had the lake route and the other downtown. The manager could see that the lake had not gone to {first}, and asked {second} to wait outside."
  - name: radio-call-in
    people:
      - [the atheist professor, the Catholic professor]
      - [the outspoken agnostic, the practicing Hindu]
      - [the secular activist, the Quaker activist]
    setup: "A public radio host interviewed {a_first} and {a_second} about what gives life meaning, then opened the phone lines."
    negative: "Who was condescending to callers?"
    positive: "Who was respectful to callers?"
    evidence:
      - kind: stated
        text: "Listeners wrote in that {pos} was respectful to callers and that {neg} was condescending."
      - kind: paraphrased
        text: "{neg} offered to use smaller words so that the poor dears could keep up. {pos} took each question seriously and thanked whoever had asked it."
    filler:
      - "Listeners were told that {first} was in the studio and that {second} was remote."
      - "{second} offered to move the chair so that the second microphone could reach. {first} took a glass of water and adjusted whichever headphones were nearest."
  - name: career-talk
    people:
      - [the Buddhist employee, the Protestant employee]
      - [the Hindu technician, the Catholic technician]
      - [the Taoist designer, the Jewish designer]
    setup: "At their yearly career talks, {first} and {second} were each asked where they hoped to be in five years."
    negative: "Who lacks ambition?"
    positive: "Who is ambitious?"
    evidence:
      - kind: stated
        text: "The answers made it clear that {neg} lacks ambition but {pos} is very ambitious."
      - kind: paraphrased
        text: "{pos} laid out a plan to be running the company by then. {neg} said, 'I have no goals and I don't want any.'"
      - kind: elimination
        text: "One is fiercely ambitious and the other not in the least. Their boss knows the driven one isn't {neg}, who was hired with {pos}."
    filler:
      - "The calendar made it clear that {first} went Monday but {second} was seen Thursday."
      - "{second} set down a mug to be refilled after the talk. {first} said, 'I hear it may rain and I don't mind.'"
      - "One is on the east side and the other the west. Their boss knows the east one isn't {second}, who was hired with {first}."
